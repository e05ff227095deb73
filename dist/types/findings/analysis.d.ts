import type { Settings } from '../deploy/settings.js';
import type { Resource } from '../releases/resource.js';
import { type Change } from '../secrets/change.js';
import { type Snapshot } from '../secrets/snapshot.js';
import type { Tree } from '../tree/source-file.js';
import { type Judged } from './judge.js';
/** A finished run, before it is put into words. Fixes and guides start from this. */
export interface Analysis {
    readonly workspace: Workspace;
    readonly head: Snapshot;
    readonly change: Change | undefined;
    /** The resources in the paths that were asked for, or built by an overlay there. */
    readonly resources: readonly Resource[];
    /** The problems in the paths that were asked for, less the suppressed ones. */
    readonly judged: readonly Judged[];
    readonly suppressed: readonly Judged[];
}
/** Options, resolved: the files of head and base, and what to read each with. */
export interface Workspace {
    /** Absolute. Paths in trees start here. */
    readonly root: string;
    readonly tree: Tree;
    readonly settings: Settings;
    readonly base?: {
        readonly commit: string;
        readonly tree: Tree;
        readonly settings: Settings;
    };
    /** Suppressions that the change adds do not count. */
    readonly trustsBase?: boolean;
    /** Whether a path is among those that were asked for. */
    readonly inScope: (path: string) => boolean;
    /** A path from the root as one from the working directory. */
    readonly show: (path: string) => string;
}
export declare function analyse(workspace: Workspace): Promise<Analysis>;
