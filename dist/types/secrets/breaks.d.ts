import type { Change } from './change.js';
import type { GraphNode } from './node.js';
import type { PlanEntry } from './plan.js';
import type { Reader } from './readers.js';
import type { UnseenWriter } from './unseen-writers.js';
/** A reference at the head to something that the plan takes away. */
export interface Break {
    readonly reader: Reader;
    readonly entry: PlanEntry;
    /** What it referred to. */
    readonly node: GraphNode;
    /** `key` when the Secret stays and only the reader's key goes, and `gap` when it is deleted and made again. */
    readonly loses: 'all' | 'key' | 'gap';
    /** The reference and the node are certainly the same object. */
    readonly isProven: boolean;
    /** Something new that we cannot read may write it from now on. */
    readonly heir?: UnseenWriter;
}
/** Resolves each reader of what the plan takes away, once in the graph of the base and once in that of the head. */
export declare function breaksIn(change: Change): Break[];
