import type { Operator } from '../catalog/operator.js';
import { type Deployed } from '../deploy/deployed.js';
import type { TextSite } from '../manifests/document.js';
import type { Overlays } from '../manifests/kustomize/overlays.js';
import type { Sources } from '../manifests/sources.js';
import type { Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { SourceFile } from '../tree/source-file.js';
import { type Reference } from './behaviour.js';
/** One reference, in one place where its object is applied. */
export interface Reader extends Reference {
    readonly from: Deployed;
    /** Where it looks. Undefined when that is not known. */
    readonly namespace: Value | undefined;
}
/** What the search for readers needs of a revision. */
interface Searched {
    readonly sources: Sources;
    readonly overlays: Overlays;
    readonly operators: readonly Operator[];
    /** Those that name a secret kind. */
    readonly files: readonly SourceFile[];
    readonly deployed: (files: readonly SourceFile[]) => Deployed[];
    readonly asResource: (object: Deployed) => Resource | undefined;
}
/** Finds what refers to a name. Most files hold no secret resource, so they are parsed only when they spell one. */
export declare class Readers {
    #private;
    private readonly revision;
    constructor(revision: Searched);
    /** The readers of some names, by `nameKey`. One search serves them all, so ask for all at once. */
    of(names: ReadonlySet<string>): ReadonlyMap<string | undefined, readonly Reader[]>;
    /** What one object refers to. */
    in(from: Deployed): Reader[];
    /** The objects of no secret kind in the files that spell a name. */
    objectsNaming(name: string): readonly Deployed[];
    /** The Secrets that an operator writes because this object is annotated. */
    impliedBy(object: Deployed): string[];
    /** Where Terraform that makes Secrets spells a name. */
    terraformNaming(name: string): TextSite[];
}
export {};
