import type { Manifest } from '../manifests/manifest.js';
import type { KindDefinition } from './definition.js';
import type { Violation } from './violation.js';
/** A kind that is built into Kubernetes, so that no CRD defines it. */
export interface NativeKind {
    readonly definition: KindDefinition;
    /** The server's rules that a schema cannot state. */
    readonly check: (manifest: Manifest, isListItem: boolean) => Violation[];
}
