import type { Bump } from './context/deployment.js';
import type { Manifest } from './manifests/manifest.js';
import type { Resource } from './resource.js';
import type { Snapshot } from './snapshot.js';
export interface Pair {
    readonly before: Resource;
    readonly after: Resource;
}
/** The step from base to head. A resource in a file that only moved is kept, not removed and added. */
export interface Change {
    readonly base: Snapshot;
    readonly head: Snapshot;
    readonly bumps: readonly Bump[];
    /** Resources on both sides. */
    readonly kept: readonly Pair[];
    /** Those of `kept` whose content may differ. */
    readonly edited: readonly Pair[];
    readonly added: readonly Resource[];
    readonly removed: readonly Resource[];
}
/** The same for an object on base and head, whichever file holds it and whichever API version it has. */
export declare function identityOf({ group, kind, namespace, name, value }: Manifest): string;
export declare function changeBetween(base: Snapshot, head: Snapshot): Change;
/** Matches items one to one, by each key in turn, the strictest first. */
export declare function pairUp<T>(before: readonly T[], after: readonly T[], keys: readonly ((item: T) => string)[]): {
    pairs: {
        before: T;
        after: T;
    }[];
    onlyBefore: readonly T[];
    onlyAfter: readonly T[];
};
