import type { Located } from '../deploy/environments/closest.js';
import type { Value } from '../manifests/value.js';
import type { GraphNode } from './node.js';
/** A node at the target of one of its objects. */
export interface PlacedNode extends Located {
    readonly node: GraphNode;
}
/** The nodes of one kind and name. Thousands of overlays may share a name, so they are indexed. */
export declare class Namesakes {
    #private;
    readonly nodes: readonly GraphNode[];
    constructor(nodes: readonly GraphNode[]);
    /** Those that are, or may be, in a namespace. The same array each time, for `closest` to keep its index by. */
    in(namespace: Value | undefined): readonly PlacedNode[];
}
export declare const noNamesakes: Namesakes;
