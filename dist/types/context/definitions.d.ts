import type { NotChecked } from '../manifests/document.js';
import type { Overlays } from '../manifests/kustomize/overlays.js';
import type { Sources } from '../manifests/sources.js';
import type { Resource } from '../resource.js';
import type { Settings } from '../settings.js';
import type { Context } from './context.js';
import type { Candidate } from './definitions/candidate.js';
import { CrdIndex } from './definitions/crd-index.js';
export type { Candidate };
export interface Definitions {
    /**
     * Newest first, one for each distinct CRD. The same array for all resources of a kind that meet the same CRDs under
     * one installation. Empty when nothing defines the kind, as for a core Secret.
     */
    candidatesFor(resource: Resource): readonly Candidate[];
    /** The CRDs in the tree. */
    readonly index: CrdIndex;
    /** It grows as CRDs are read, so ask for it last. */
    readonly notChecked: readonly NotChecked[];
}
/** CRDs that the user has win over the catalog. */
export declare function readDefinitions(sources: Sources, context: Context, settings: Settings, overlays: Overlays): Promise<Definitions>;
