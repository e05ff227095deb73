import type { Bump } from '../releases/pin.js';
import type { Resource } from '../releases/resource.js';
import { type Break } from './breaks.js';
import { type PlanEntry } from './plan.js';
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
    /** What leaves Git, or is no longer applied. */
    readonly removed: readonly Resource[];
    /** What that does to Secrets, and to the stores and the like that they need. */
    plan(): readonly PlanEntry[];
    /** The references at the head to something that the plan takes away. */
    breaks(): readonly Break[];
}
export declare function changeBetween(base: Snapshot, head: Snapshot): Change;
