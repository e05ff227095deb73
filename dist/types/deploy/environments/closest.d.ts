import type { Location } from './location.js';
/** Something that is deployed somewhere: a pin, a CRD, a Secret. */
export interface Located {
    readonly location: Location;
    /** It is an example or a fixture, and says nothing about what is outside this folder. */
    readonly confinedTo?: string;
}
/**
 * The candidates that are closest to a location. The evidence, strongest first: being applied together, a shared cluster,
 * a shared root, and like paths. One that is certainly elsewhere is left out even if none remains.
 */
export declare function closest<T extends Located>(candidates: readonly T[], here: Location): readonly T[];
/** The candidates that may share a cluster with a location. */
export declare function reachable<T extends Located>(candidates: readonly T[], here: Location): readonly T[];
/** The words that mark a location as one environment's. */
export declare const environmentWordsOf: (location: Location) => string[];
