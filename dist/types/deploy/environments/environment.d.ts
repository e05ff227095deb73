import type { Applier } from '../gitops/applier.js';
import type { Layout } from '../gitops/layout.js';
import type { Whereabouts } from './location.js';
/** What the repository shows of the cluster in which a set of objects meets. Few repositories name their clusters. */
export interface Environment {
    /** As reports show it. */
    readonly name: string | undefined;
    /** Equal for objects that certainly share a cluster. */
    readonly cluster: string | undefined;
    /** Equal for objects that are reached from one root, which may still send them to different clusters. */
    readonly root: string | undefined;
    /** The cluster that an applier names, `local` for the one that it runs in, and undefined without an applier. */
    readonly destination: Applier['destination'] | 'local';
    /** The config's environments that hold it, the most exact first. */
    readonly configured: readonly string[];
    /** The stages that a whole folder or file is named after, as in `overlays/prod`. */
    readonly stages: readonly string[];
    /** Every stage in a name, as in `db-prod.yaml`. */
    readonly stageWords: readonly string[];
    /** Folders such as `clusters/eu`, each with the names of those beside it. */
    readonly folders: readonly {
        readonly list: string;
        readonly name: string;
        readonly beside: ReadonlySet<string>;
    }[];
}
/** The environments of one revision. Locations that show the same get the same object. */
export declare class Environments {
    #private;
    private readonly layout;
    constructor(layout: Layout);
    /** Those that were asked for so far. */
    get all(): Environment[];
    of({ cluster, root, route, destination: remote, paths, hints }: Whereabouts, configured: readonly string[]): Environment;
}
