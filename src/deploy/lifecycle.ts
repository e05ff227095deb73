import { isIn } from '../catalog/releases';
import type { Manifest } from '../manifests/manifest';
import { holderOf } from '../manifests/terraform/read-terraform';
import { textAt, valueAt } from '../manifests/value';
import type { Certainty } from '../util/certainty';
import type { Deployed } from './deployed';

/** The options that an annotation of Argo CD lists. */
export const optionsIn = (annotation: string | undefined): string[] =>
  annotation?.split(',').map((option) => option.trim()) ?? [];

export const syncOptions = 'argocd.argoproj.io/sync-options';
export const compareOptions = 'argocd.argoproj.io/compare-options';

/** Flux reads a label or an annotation, and ignores the case of its value: `AnyInMetadata` in fluxcd/pkg, ssa/utils. */
const tellsFlux = ({ value }: Manifest, setting: string, wanted: string): boolean =>
  ['annotations', 'labels'].some(
    (part) => textAt(value, 'metadata', part, `kustomize.toolkit.fluxcd.io/${setting}`)?.toLowerCase() === wanted,
  );

const annotationOf = ({ value }: Manifest, key: string) => textAt(value, 'metadata', 'annotations', key);

/** An argument of the Terraform resource that applies the object. */
const tellsTerraform = ({ document }: Manifest, argument: string): boolean =>
  valueAt(holderOf(document)?.block.value, argument) === true;

/** Whether the tool deletes the object once it is gone from Git. `sometimes` waits for a person to prune. */
export function pruning(object: Deployed): Certainty {
  const { tool, prune, version, syncOptions: ofApplication = [] } = object.target.gitops;
  const own = optionsIn(annotationOf(object, syncOptions));
  // Argo CD takes `Prune` from the Application too, from 3.4.0: controller/sync.go.
  const inherits = !own.some((option) => option.startsWith('Prune=')) && !(version && isIn(version, '<3.4.0'));
  const options = inherits ? [...own, ...ofApplication] : own;
  // Each tool reads only its own marks. An unknown tool may be any of them.
  const keptBy = {
    argocd: options.includes('Prune=false'),
    flux: tellsFlux(object, 'prune', 'disabled') || tellsFlux(object, 'reconcile', 'disabled'),
    helm: annotationOf(object, 'helm.sh/resource-policy') === 'keep',
    terraform: tellsTerraform(object, 'apply_only'),
  };
  if (Object.entries(keptBy).some(([keeper, keeps]) => keeps && (tool ?? keeper) === keeper)) return 'never';
  const waits = prune === false || (tool === 'kubectl' && !prune) || options.includes('Prune=confirm');
  return waits ? 'sometimes' : 'always';
}

/** Whether the tool deletes and creates the object where it cannot update it. */
export const isRecreated = (object: Deployed): boolean =>
  Boolean(object.target.gitops.force) ||
  optionsIn(annotationOf(object, syncOptions)).includes('Force=true') ||
  tellsFlux(object, 'force', 'enabled') ||
  tellsTerraform(object, 'force_new') ||
  ['helm.sh/hook', 'argocd.argoproj.io/hook'].some((key) => annotationOf(object, key) !== undefined);
