import type { Change } from './change.js';
import type { GraphNode } from './node.js';
import type { PlanEntry } from './plan.js';
import { type Reader } from './readers.js';
import type { Snapshot } from './snapshot.js';
import type { UnseenWriter } from './unseen-writers.js';
/** A reference at the head to something that the plan takes away. */
export interface Break {
    readonly reader: Reader;
    readonly entry: PlanEntry;
    /** What it referred to. */
    readonly node: GraphNode;
    /**
     * `key` when the Secret stays and only the reader's key goes, `variables` when keys go that `envFrom` took in, and
     * `gap` when it is deleted and made again.
     */
    readonly loses: 'all' | 'key' | 'variables' | 'gap';
    /** The keys that it loses. */
    readonly keys?: readonly string[];
    /** The reference and the node are certainly the same object. */
    readonly isProven: boolean;
    /** Something new that we cannot read may write it from now on. */
    readonly heir?: UnseenWriter;
}
/** Resolves each reader of what the plan takes away, once in the graph of the base and once in that of the head. */
export declare function breaksIn(change: Change): Break[];
/** Whether a revision has the name in its version of the file that writes the reference. */
export declare function isSpeltIn({ sources }: Snapshot, { from, path }: Reader, name: string): boolean;
/** Whether the change takes away what a reader names, or its key. The rules on breaks report that. */
export declare function isBrokenBy(change: Change, reader: Reader): boolean;
