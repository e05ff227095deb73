import type { Certainty } from '../util/certainty.js';
/** An operator's own version, without `v`. */
export type Release = string;
/** The release that a tag or an option names, if it names exactly one. */
export declare const parseRelease: (text: string) => Release | undefined;
export declare const compareReleases: (a: Release, b: Release) => number;
/** "0.17.0", or "0.17.0 to 0.18.2". */
export declare const spanOf: (releases: readonly Release[]) => string;
/** `range` is a semver range such as `>=0.3.4 <0.5.0`. Answers are kept, since rules ask per resource. */
export declare function isIn(release: Release, range: string): boolean;
/** Whether all, some or none of the candidate releases are in `range`. */
export declare function holds(candidates: readonly Release[], range: string): Certainty;
