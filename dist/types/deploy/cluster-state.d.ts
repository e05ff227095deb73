import type { Mapping } from '../manifests/value.js';
import type { NotChecked } from '../tree/not-checked.js';
/** What stands for a file in reports, where something is only in the cluster. */
export declare const clusterPath = "(cluster)";
/** What a live cluster says, as plain data. It holds no secret value. */
export interface ClusterState {
    /** The installed CRDs of secret kinds: their `spec`, and `status.storedVersions`. */
    readonly crds: readonly Mapping[];
    /**
     * The live objects of those kinds, without `status`. Fields that can hold secret values are `Unknown`, and
     * `metadata.managedFields` is cut down to the API versions in which the `spec` was written.
     */
    readonly objects: readonly Mapping[];
    /** The names, labels, owners and harmless annotations of Secrets. Empty when they may not be listed. */
    readonly secrets: readonly Mapping[];
    /**
     * What tells which programs run: Deployments, StatefulSets and DaemonSets cut down to their names and their
     * containers' images and arguments, and `argocd-cm` cut down to its tracking settings.
     */
    readonly installed: readonly Mapping[];
    /** As `group/kind`, the secret kinds that the cluster certainly does not serve. */
    readonly absentKinds: ReadonlySet<string>;
    /** As `group/kind`, those whose CRD or objects could not be read, so that their absence above proves nothing. */
    readonly unreadKinds: ReadonlySet<string>;
    readonly notChecked: readonly NotChecked[];
}
