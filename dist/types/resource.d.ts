import { type Certainty } from './catalog/releases.js';
import type { Deployment, Installation } from './context/deployment.js';
import { Manifest } from './manifests/manifest.js';
import type { Operator } from './operators/operator.js';
/** A manifest in one place where it is deployed. */
export declare class Deployed extends Manifest {
    readonly deployment: Deployment;
    constructor(manifest: Manifest, deployment: Deployment);
    /** Its own namespace, or the one that the GitOps tool gives it. */
    get appliedNamespace(): string | undefined;
}
/** A deployed manifest of a secret kind. */
export declare class Resource extends Deployed {
    readonly operator: Operator;
    readonly installation: Installation;
    constructor(manifest: Manifest, deployment: Deployment, operator: Operator);
    /** Whether the operator's release here is in a semver range. */
    runs(range: string): Certainty;
}
