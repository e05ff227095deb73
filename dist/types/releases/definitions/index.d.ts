import type { Repository } from '../../deploy/repository.js';
import type { Settings } from '../../deploy/settings.js';
import type { NotChecked } from '../../tree/not-checked.js';
import type { Pinned } from '../pinned.js';
import type { Resource } from '../resource.js';
import type { Candidate } from './candidate.js';
import { CrdIndex } from './crd-index.js';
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
export declare function readDefinitions(repository: Repository, pinned: Pinned, settings: Settings): Promise<Definitions>;
