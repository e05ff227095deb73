import type { Site } from '../../manifests/document.js';
/** How a resource reaches the cluster. Undefined means not known. */
export interface GitOps {
    readonly tool?: 'argocd' | 'flux' | 'helm' | 'kapp' | 'kubectl' | 'applyset' | 'terraform';
    /** Of Argo CD, or of Flux's kustomize-controller. */
    readonly version?: string;
    /** As set, or else the default of a known version. */
    readonly trackingMethod?: 'label' | 'annotation' | 'annotation+label';
    readonly instanceLabelKey?: string;
    readonly prune?: boolean;
    /** It deletes and creates an object that it cannot update. */
    readonly force?: boolean;
    readonly selfHeal?: boolean;
    readonly serverSideApply?: boolean;
    /** The name that the tool tracks it under, and the names of all Applications in the repository. */
    readonly application?: string;
    readonly applications?: ReadonlySet<string>;
    readonly syncOptions?: readonly string[];
    /** The label selector of `kubectl apply --prune`. Absent under `--all`. */
    readonly selector?: string;
    /** Where these were read, for related locations. */
    readonly sites?: {
        readonly application?: Site;
        readonly tracking?: Site;
    };
}
