import { isIn } from '../../../catalog/releases';
import { compare } from '../../../deploy/environments/compare';
import type { GitOps } from '../../../deploy/gitops/gitops';
import { compareOptions, optionsIn, syncOptions } from '../../../deploy/lifecycle';
import { mayGrow, textAt, Unknown, valueAt } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import type { Writer } from '../../../secrets/writer';
import { manifestsOf } from './in-git';
import { type Exposure, exposureIn, statedLabel, statedTrackingId } from './tracking';
import { deletion, type OwnershipVerdict } from './verdict';

type SyncOutcome = Pick<OwnershipVerdict, 'severity' | 'effect' | 'outcome'>;

const runs = ({ version }: GitOps, range: string): boolean => version !== undefined && isIn(version, range);

export function underArgoCd(secret: Writer, snapshot: Snapshot): OwnershipVerdict | undefined {
  const { conduct, resource } = secret;
  const owned = !conduct.ownerComesLate && conduct.owned;
  if (owned === true) return undefined;
  const { gitops } = resource.target;
  const method = gitops.trackingMethod;
  const byAnnotation = method !== undefined && method !== 'label';

  const stated = byAnnotation ? statedTrackingId(secret) : statedLabel(secret, snapshot.sources);
  const copies = byAnnotation ? conduct.copiesAnnotations : conduct.copiesLabels;
  const found = exposureIn(secret, stated ? true : copies, owned);
  if (!found) return undefined;
  const exposure: Exposure = { ...found, ...stated };
  const knownMarker = byAnnotation ? 'annotation' : 'label';
  const marker = `Argo CD's tracking ${method ? knownMarker : 'key'}`;

  const inGit = nearestManifestOf(secret, snapshot);
  // From 2.4.9 a tracking annotation counts only on the object that it names.
  const ignoresCopy = byAnnotation && !runs(gitops, '<2.4.9');
  if (inGit && (ignoresCopy || inOneApplication(secret, inGit))) {
    const isOverwritten = method !== 'label' && secret.certainly(conduct.copiesAnnotations) !== 'never';
    return isOverwritten ? { exposure, marker, inGit, ...overwrittenId(byAnnotation) } : undefined;
  }
  const outcome = ignoresCopy ? undefined : asExtraResource(secret, inGit);
  if (!outcome) return undefined;
  return { exposure: { ...exposure, doubt: exposure.doubt ?? doubtAbout(secret, inGit) }, marker, inGit, ...outcome };
}

function doubtAbout(secret: Writer, inGit: Writer | undefined): string | undefined {
  if (secret.conduct.ownerComesLate) return 'a sync comes before the operator has added an owner';
  const applications = [secret, inGit].map((each) => each?.resource.target.gitops.application);
  return inGit && applications.includes(undefined) ? "the Secret's manifest is in another Application" : undefined;
}

const nearestManifestOf = (secret: Writer, snapshot: Snapshot): Writer | undefined =>
  manifestsOf(secret, snapshot).find(
    (other) => (other.namespace && secret.namespace) || inOneApplication(secret, other),
  );

function inOneApplication(secret: Writer, other: Writer): boolean {
  const [a, b] = [secret.resource.target, other.resource.target];
  return (
    compare(a, b) === 'same-unit' ||
    (a.gitops.application !== undefined && a.gitops.application === b.gitops.application)
  );
}

const overwrittenId = (isKnown: boolean): SyncOutcome => ({
  severity: 'warning',
  effect: 'drift',
  outcome: isKnown
    ? "That overwrites the Secret's own, so it can go out of sync again after each refresh."
    : "Under annotation tracking that overwrites the Secret's own, so it can go out of sync after each refresh. Set `gitops.trackingMethod` in the config to settle it.",
});

/** The annotations that hold Argo CD back, wherever the Secret gets them from. */
function guardsOn(secret: Writer, inGit: Writer | undefined) {
  const { resource, conduct } = secret;
  const { gitops } = resource.target;
  const copied =
    secret.certainly(conduct.copiesAnnotations) !== 'never'
      ? valueAt(resource.value.metadata, 'annotations')
      : undefined;
  const origins = [secret.stated('annotations'), copied, inGit?.stated('annotations')];
  const options = (key: string) => origins.flatMap((annotations) => optionsIn(textAt(annotations, key)));
  const sync = [...options(syncOptions), ...((runs(gitops, '>=3.4.0') && gitops.syncOptions) || [])];
  return {
    isSpared: sync.includes('Prune=false') || (sync.includes('Prune=confirm') && !runs(gitops, '<2.14.0')),
    isHidden: options(compareOptions).includes('IgnoreExtraneous'),
    mayBeSpared: origins.some((each) => mayGrow(each) || valueAt(each, syncOptions) instanceof Unknown),
  };
}

/** What becomes of a Secret that Argo CD takes for part of an Application, yet does not find in Git. */
function asExtraResource(secret: Writer, inGit: Writer | undefined): SyncOutcome | undefined {
  const { gitops } = secret.resource.target;
  const { isSpared, isHidden, mayBeSpared } = guardsOn(secret, inGit);
  if (isSpared && isHidden) return undefined;
  const warning = (effect: OwnershipVerdict['effect'], outcome: string): SyncOutcome => ({
    severity: 'warning',
    effect,
    outcome,
  });

  if (!gitops.trackingMethod && !runs(gitops, '<2.4.9')) {
    const risk = isSpared
      ? 'the Application stays out of sync'
      : 'the Application goes out of sync and a prune deletes the Secret';
    return warning(
      isSpared ? 'drift' : 'deleted',
      `If Argo CD tracks by label, its default before 3.0, ${risk}. The repository does not tell: set \`gitops.trackingMethod\` in the config to Argo CD's \`application.resourceTrackingMethod\`.`,
    );
  }
  if (isSpared) return warning('drift', 'Its `Prune` option keeps it, but the Application stays out of sync.');
  if (gitops.prune === undefined) {
    return warning(
      'deleted',
      'Argo CD deletes it at any sync that prunes. The repository does not tell whether syncs do: set `gitops.prune` in the config.',
    );
  }
  if (!gitops.prune) {
    return isHidden
      ? warning('deleted', 'The Application looks synced, but a manual sync with prune deletes the Secret.')
      : warning('drift', 'The Application stays out of sync, and a manual sync with prune deletes the Secret.');
  }
  let repeats = 'at each new sync, and is out of sync in between';
  if (isHidden) repeats = 'at each full sync, although the Application looks synced';
  else if (gitops.selfHeal) repeats = 'in a loop: it is pruned each time the operator creates it again';
  return {
    severity: mayBeSpared ? 'warning' : 'error',
    effect: 'deleted',
    outcome: deletion(secret, 'Argo CD', repeats),
  };
}
