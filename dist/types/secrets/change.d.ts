import type { Bump } from '../releases/pin.js';
import type { Resource } from '../releases/resource.js';
import { type Break } from './breaks.js';
import { type PlanEntry } from './plan.js';
import type { Snapshot } from './snapshot.js';
export interface Pair {
    readonly before: Resource;
    readonly after: Resource;
}
/** A resource in a file that only moved is kept, not removed and added. */
interface Pairing {
    /** Resources on both sides. */
    readonly kept: readonly Pair[];
    /** Those of `kept` whose content may differ. */
    readonly edited: readonly Pair[];
    readonly added: readonly Resource[];
    /** What leaves Git, or is no longer applied. */
    readonly removed: readonly Resource[];
}
/** The step from base to head. It pairs the secret resources. */
export interface Change extends Pairing {
    readonly base: Snapshot;
    readonly head: Snapshot;
    readonly bumps: readonly Bump[];
    /** The same for all that the graph holds, such as issuers and databases. No rule judges those. */
    inGraph(): Pairing;
    /** What that does to Secrets, and to the stores and the like that they need. */
    plan(): readonly PlanEntry[];
    /** The references at the head to something that the plan takes away. */
    breaks(): readonly Break[];
}
export declare function changeBetween(base: Snapshot, head: Snapshot): Change;
export {};
