import type { Operator } from '../catalog/operator.js';
import type { Resource } from '../releases/resource.js';
import { Namesakes } from './namesakes.js';
import { type Declaration, type GraphNode } from './node.js';
import type { Readers } from './readers.js';
import { type Lookup, Resolution } from './resolution.js';
/** The Secrets of one revision, with their writers and readers, and the stores and the like that they need. */
export declare class SecretGraph {
    #private;
    private readonly resources;
    readonly readers: Readers;
    /** By the `nameKey` of the Secret. Those whose name cannot be told are under `undefined`. */
    readonly writersByName: () => Map<string | undefined, [import("./writer.js").Writer, ...import("./writer.js").Writer[]]>;
    constructor(resources: readonly Resource[], operators: readonly Operator[], readers: Readers);
    /** Every Secret whose name can be told from others. */
    get secrets(): GraphNode[];
    get hasPlainSecrets(): boolean;
    /** The one answer to "what does this name refer to?". */
    resolve(lookup: Lookup): Resolution;
    /** All nodes of a kind and name, in every environment and namespace. */
    named(kind: string, name: string | undefined): Namesakes;
    namesOf(kind: string): string[];
    /** What declares one of a kind under a name that is only known at deploy time. */
    nameless(kind: string): readonly Declaration[];
    isClusterScoped(kind: string): boolean;
}
