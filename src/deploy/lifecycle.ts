import { textAt } from '../manifests/value';
import type { Deployed } from '../releases/resource';

/** The options that an annotation of Argo CD lists. */
export const optionsIn = (annotation: string | undefined): string[] =>
  annotation?.split(',').map((option) => option.trim()) ?? [];

export const syncOptions = 'argocd.argoproj.io/sync-options';
export const compareOptions = 'argocd.argoproj.io/compare-options';

/** Whether the deployment tool deletes the object once it is gone from Git. */
export function pruning({ value, deployment: { gitops } }: Deployed): 'automatic' | 'manual' | 'never' {
  const annotation = (key: string) => textAt(value, 'metadata', 'annotations', key);
  const options = optionsIn(annotation(syncOptions));
  const fluxPrune = 'kustomize.toolkit.fluxcd.io/prune';
  const keptByArgo = (gitops.tool ?? 'argocd') === 'argocd' && options.includes('Prune=false');
  const keptByOthers =
    annotation('helm.sh/resource-policy') === 'keep' ||
    (annotation(fluxPrune) ?? textAt(value, 'metadata', 'labels', fluxPrune)) === 'disabled';
  if (keptByArgo || (gitops.tool !== 'argocd' && keptByOthers)) return 'never';
  const waits =
    gitops.prune === false || (gitops.tool === 'kubectl' && !gitops.prune) || options.includes('Prune=confirm');
  return waits ? 'manual' : 'automatic';
}
