import { Manifest } from '../manifests/manifest.js';
import { Unknown } from '../manifests/value.js';
import type { Certainty } from '../util/certainty.js';
import type { Target } from './target.js';
/** A manifest in one place where it lands. One that lands in two environments is judged once for each. */
export declare class Deployed extends Manifest {
    readonly target: Target;
    /** Why it is not applied, if it is not. */
    readonly leftOut: "aside" | "dropped" | "excluded" | "off" | "unlisted" | undefined;
    constructor(manifest: Manifest, target: Target, 
    /** Why it is not applied, if it is not. */
    leftOut?: "aside" | "dropped" | "excluded" | "off" | "unlisted" | undefined);
    /** `sometimes` when nothing in the repository is seen to apply it, or to leave it out. */
    get applied(): Certainty;
    /** Whether it counts as being in a cluster: as a writer, as a reader, or in a plan. */
    get isInUse(): boolean;
    /** Its own namespace, or the one that the GitOps tool gives it. */
    get appliedNamespace(): string | undefined;
}
/** A namespace, or the expression that gives it. Undefined when it is left to whoever applies the object. */
export type Namespace = string | Unknown | undefined;
export declare function namespaceOf(object: Deployed): Namespace;
/** A patch, or a file that nothing applies. An incomplete Kustomize base is partial too, but is a real object. */
export declare const isPatch: ({ partial, build }: Deployed) => boolean;
/** A Secret from Kustomize's generator, whose name changes with its content. */
export declare const hasHashedName: ({ document }: Deployed) => boolean;
/** It is a whole object, and no branch of a template decides whether it exists. */
export declare const isCertain: ({ partial, document }: Deployed) => boolean;
