import type { GraphNode } from './node.js';
/** The nodes that a name may refer to from one environment. Thousands of readers may share them, so they are indexed. */
export declare class Candidates {
    #private;
    readonly all: readonly GraphNode[];
    /** Those that the repository creates, and the Secrets that writers only add keys to. */
    readonly created: readonly GraphNode[];
    readonly addedTo: readonly GraphNode[];
    constructor(all: readonly GraphNode[]);
    /** The created ones that share the most leading folders with a directory, and of those the `preferred` if any is. */
    nearestTo(directory: string, preferred: (node: GraphNode) => boolean): readonly GraphNode[];
}
