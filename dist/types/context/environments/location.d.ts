import type { Manifest } from '../../manifests/manifest.js';
import type { Sources } from '../../manifests/sources.js';
import type { Applier } from '../gitops/applier.js';
/** Where something in the repository ends up. */
export interface Location {
    /** Equal for things that are certainly applied together. */
    readonly unit: string;
    /** What is applied: the outermost overlay, the chart, or the file's directory. */
    readonly directory: string;
    /** What applies it, then what applies that, and so on. */
    readonly route: readonly Applier[];
    /** Where the first of those is itself, which is where its controller runs. */
    readonly home?: Location;
    /** Equal for things that are reached from one root, which may still send them to different clusters. */
    readonly root?: string;
    /** Equal for things that certainly share a cluster. */
    readonly cluster?: string;
    /** The nearest destination on the route. */
    readonly destination?: Applier['destination'];
    /** Paths and names that may tell its environment: the telling ones, then those that only hint. */
    readonly paths: readonly string[];
    readonly hints: readonly string[];
}
/** What locating needs to know of a manifest, or of a file that is none. */
export interface Origin {
    readonly file: string;
    readonly build?: Pick<NonNullable<Manifest['build']>, 'overlays' | 'entryPoint'>;
}
/** Follows manifests to the Applications and Flux Kustomizations that apply them, and those to their roots. */
export declare class Locator {
    #private;
    private readonly sources;
    constructor(sources: Sources, appliers: readonly Applier[]);
    /** One location for each way in which it is applied. Never empty. */
    locate(origin: Origin): Location[];
    /** Equal for origins under one entry point that have the same locations. Cheap, since it is asked per resource. */
    keyOf({ file, build }: Origin): string;
    /** Where an applier puts what it applies. Empty while its own route is being followed, or if no route fits it. */
    destinationsOf(applier: Applier): readonly Location[];
}
/** What a path alone says. */
export declare function unapplied({ file, build }: Origin, sources: Sources): Location;
/** A location narrowed by a file that holds one environment's values, such as `values-staging.yaml`. */
export declare const narrowedBy: (location: Location, file: string) => Location;
