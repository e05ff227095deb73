import type { Operator } from '../catalog/operator.js';
import { type Deployed } from '../deploy/deployed.js';
import type { Resource } from '../releases/resource.js';
import { Incidentals, type Surroundings } from './incidental.js';
import { Namesakes } from './namesakes.js';
import { type Declaration, type GraphNode } from './node.js';
import type { Readers } from './readers.js';
import { type Lookup, Resolution } from './resolution.js';
/** The Secrets of one revision, with their writers and readers, and the stores and the like that they need. */
export declare class SecretGraph {
    #private;
    private readonly resources;
    private readonly operators;
    readonly readers: Readers;
    readonly surroundings: Surroundings;
    /** The writers among the secret resources, by the `nameKey` of the Secret, or `undefined` where that cannot be told. */
    readonly writersByName: () => Map<string | undefined, [import("./writer.js").Writer, ...import("./writer.js").Writer[]]>;
    /** Objects other than secret resources that write a Secret or are named by one. They are read on first use. */
    readonly incidental: () => Resource[];
    /** For work that needs only some of those. */
    readonly incidentals: Incidentals;
    constructor(resources: readonly Resource[], operators: readonly Operator[], readers: Readers, surroundings: Surroundings);
    /** Every Secret whose name can be told from others. */
    get secrets(): GraphNode[];
    get hasPlainSecrets(): boolean;
    /** What a name refers to. Every rule resolves names through this. */
    resolve(lookup: Lookup): Resolution;
    /** All nodes of a kind and name, in every environment and namespace. */
    named(kind: string, name: string | undefined): Namesakes;
    namesOf(kind: string): string[];
    /** What declares one of a kind under a name that is only known at deploy time. */
    nameless(kind: string): readonly Declaration[];
    /** Whether Kustomize adds a hash to the node's name and, not knowing this reader's kind, leaves its reference as it is. */
    missesHash({ objects }: GraphNode, from: Deployed): boolean;
    /** Whether it is known which Secrets an object of this kind writes, though it is not a secret resource. */
    describes(object: Deployed): boolean;
    /** Whether an operator writes Secrets for the objects of a kind that have this annotation. */
    asksForSecrets(kind: string, annotation: string): boolean;
    isClusterScoped(kind: string): boolean;
}
