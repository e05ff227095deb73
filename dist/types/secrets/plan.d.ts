import type { Resource } from '../releases/resource.js';
import { type Certainty } from '../util/certainty.js';
import type { Change, Pair } from './change.js';
import type { GraphNode } from './node.js';
import { type Writer } from './writer.js';
/** What a change does to one node of the graph. */
export interface PlanEntry {
    /** `replace` deletes it and makes it again. `orphan` leaves it in the cluster with nothing to write it. */
    readonly action: 'create' | 'update' | 'replace' | 'delete' | 'orphan';
    readonly before?: GraphNode;
    readonly after?: GraphNode;
    /** Why what created it no longer does. Absent when that stays. */
    readonly removal?: Removal;
}
/** A resource stops declaring or writing a node. */
export interface Removal {
    readonly resource: Resource;
    readonly writer?: Writer;
    /** The resource at the head, if it stays and only names something else. */
    readonly successor?: Resource;
    /** Whether the node goes from the cluster with it. */
    readonly deleted: Certainty;
}
/**
 * The difference of two graphs. Only the names that the changed resources declare or write are compared, and those of
 * the resources that the change has `reached` in another way.
 */
export declare function planOf(change: Change, reached?: readonly Pair[]): PlanEntry[];
