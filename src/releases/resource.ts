import { type Certainty, holds } from '../catalog/releases';
import type { Deployment, Installation } from './pin';
import { Manifest } from '../manifests/manifest';
import type { Operator } from '../catalog/operator';

/** A manifest in one place where it is deployed. */
export class Deployed extends Manifest {
  constructor(
    manifest: Manifest,
    readonly deployment: Deployment,
  ) {
    super(manifest.document, manifest.value, manifest.build, manifest.partial, manifest.dormant);
  }

  /** Its own namespace, or the one that the GitOps tool gives it. */
  get appliedNamespace(): string | undefined {
    return this.namespace ?? (this.value.metadata === undefined ? undefined : this.deployment.namespace);
  }
}

/** A deployed manifest of a secret kind. */
export class Resource extends Deployed {
  readonly installation: Installation;

  constructor(
    manifest: Manifest,
    deployment: Deployment,
    readonly operator: Operator,
  ) {
    super(manifest, deployment);
    this.installation = deployment.installationOf(operator);
  }

  /** Whether the operator's release here is in a semver range. */
  runs(range: string): Certainty {
    return holds(this.installation.releases, range);
  }
}
