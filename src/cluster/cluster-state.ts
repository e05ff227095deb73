import type { NotChecked } from '../manifests/document';
import type { Mapping } from '../manifests/value';

/** What a live cluster says, as plain data. It holds no secret value. */
export interface ClusterState {
  /** The installed CRDs of secret kinds, whole, with `status.storedVersions`. */
  readonly crds: readonly Mapping[];
  /** The live objects of those kinds. */
  readonly objects: readonly Mapping[];
  /**
   * What tells which programs run: Deployments, StatefulSets and DaemonSets cut down to their names and their
   * containers' images and arguments, and `argocd-cm` cut down to its tracking settings.
   */
  readonly installed: readonly Mapping[];
  readonly notChecked: readonly NotChecked[];
}
