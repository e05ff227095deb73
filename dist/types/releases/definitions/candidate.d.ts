import type { Release } from '../../catalog/releases.js';
import type { Site } from '../../manifests/document.js';
import type { KindDefinition } from '../../schema/definition.js';
import type { Crd } from './crd.js';
/** One CRD that a resource may meet. */
export interface Candidate {
    /** Undefined when these releases lack the kind. Chart values that change what is served are already applied. */
    readonly definition: KindDefinition | undefined;
    /** Oldest first. Empty when the CRD is the user's own and nothing tells its release. */
    readonly releases: readonly Release[];
    /** `nearest` stands in for a release that the catalog lacks, so an unknown field is only a warning. */
    readonly source: 'catalog' | 'nearest' | 'downloaded' | 'supplied' | 'cluster';
    /** The CRD and its place, when it is in the repository. */
    readonly crd?: Crd;
    readonly site?: Site;
}
/** It is a release's own CRD, and not one that the user has. */
export declare const isShipped: ({ source }: Candidate) => boolean;
/** The definition with some versions turned on or off. Schemas stay the same objects. */
export declare function withServed(definition: KindDefinition, served: (version: string) => boolean | undefined): KindDefinition;
