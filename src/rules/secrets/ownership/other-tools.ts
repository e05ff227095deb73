import { isIn } from '../../../catalog/releases';
import { compare } from '../../../deploy/environments/compare';
import { valueAt } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Writer } from '../../../secrets/writer';
import { cached } from '../../../util/collections';
import { manifestsOf } from './in-git';
import { type Exposure, exposureIn } from './tracking';
import { deletion, type OwnershipVerdict } from './verdict';

/** These tools do not look at owners. They leave alone only a Secret that is among their own manifests. */
function exposureOf(secret: Writer, snapshot: Snapshot, key: string): Exposure | undefined {
  const { metadata } = secret.output;
  const isStated = metadata && valueAt(secret.stated('labels'), key) != null;
  const exposure: Exposure | undefined = isStated
    ? { certainty: 'always', stated: { key, path: [...secret.pathOf(metadata), 'labels', key] } }
    : exposureIn(secret, secret.conduct.copiesLabels);
  return exposure && !isApplied(secret, snapshot) ? exposure : undefined;
}

const isApplied = (secret: Writer, snapshot: Snapshot): boolean =>
  manifestsOf(secret, snapshot).some(
    ({ resource }) => compare(resource.target, secret.resource.target) === 'same-unit',
  );

export function underFlux(secret: Writer, snapshot: Snapshot): OwnershipVerdict | undefined {
  const { version, prune } = secret.resource.target.gitops;
  if (!version || prune === false || !isIn(version, '<0.15.0')) return undefined;
  const exposure = exposureOf(secret, snapshot, 'kustomize.toolkit.fluxcd.io/name');
  const outcome = `kustomize-controller ${version} prunes by those labels, so it may delete the Secret on a new revision. From 0.15.0 it does not.`;
  return exposure && { exposure, marker: "Flux's labels", severity: 'warning', effect: 'deleted', outcome };
}

/** The resource matched the selector of the apply, so a Secret with its labels does too. */
export function underKubectl(secret: Writer, snapshot: Snapshot): OwnershipVerdict | undefined {
  const { conduct, resource } = secret;
  const { prune, serverSideApply, selector } = resource.target.gitops;
  if (!prune || serverSideApply || conduct.skipsLastApplied) return undefined;
  if (selector && secret.certainly(conduct.copiesLabels) === 'never') return undefined;
  const exposure = exposureIn(secret, conduct.copiesAnnotations);
  if (!exposure || isApplied(secret, snapshot)) return undefined;
  const outcome = deletion(secret, '`kubectl apply --prune`', 'at each apply');
  return { exposure, marker: "kubectl's `last-applied-configuration`", severity: 'error', effect: 'deleted', outcome };
}

const setsWithSecrets = new WeakMap<Snapshot, ReadonlySet<string>>();

export function underApplySet(secret: Writer, snapshot: Snapshot): OwnershipVerdict | undefined {
  const { gitops, unit } = secret.resource.target;
  const exposure = gitops.prune === false ? undefined : exposureOf(secret, snapshot, 'applyset.kubernetes.io/part-of');
  if (!exposure) return undefined;
  // A set prunes only the kinds that it has applied.
  const units = cached(setsWithSecrets, snapshot, () => {
    const applied = snapshot.resources.filter(
      (each) => each.kind === 'Secret' && each.target.gitops.tool === 'applyset',
    );
    return new Set(applied.map(({ target }) => target.unit));
  });
  if (!units.size) return undefined;
  return {
    exposure: units.has(unit) ? exposure : { ...exposure, doubt: 'this ApplySet also holds a plain Secret' },
    marker: "the ApplySet's label",
    severity: 'error',
    effect: 'deleted',
    outcome: deletion(secret, 'kubectl', 'at each apply'),
  };
}

export function underUnknownTool(secret: Writer, snapshot: Snapshot): OwnershipVerdict | undefined {
  const exposure = exposureIn(secret, secret.conduct.copiesLabels, secret.conduct.owned);
  if (!exposure || isApplied(secret, snapshot)) return undefined;
  const outcome =
    'Argo CD with label tracking would prune it. The repository does not tell what deploys it: set `gitops.tool` in the config.';
  return { exposure, marker: 'any tracking label', severity: 'notice', effect: 'advice', outcome };
}
