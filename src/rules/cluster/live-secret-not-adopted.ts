import type { Change } from '../../secrets/change';
import { textAt, valueAt } from '../../manifests/value';
import { shellWord } from '../../util/words';
import type { Problem, Rule } from '../rule';
import { isLive, type Live, liveIn, type Owner, ownersOf } from './live';
import { type Occupied, occupiedTargets } from './live-secrets';

export const liveSecretNotAdopted: Rule = {
  id: 'live-secret-not-adopted',
  summary: 'The Secret that a resource writes exists already, and the operator will not take it over',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    const live = liveIn(snapshot);
    if (!live) return;
    for (const occupied of occupiedTargets(live, snapshot)) {
      const problem = problemOf(occupied, live, change);
      if (problem) report({ ...problem, site: occupied.site, subject: occupied.written.resource, key: occupied.title });
    }
  },
};

function problemOf(occupied: Occupied, live: Live, change: Change | undefined): Omit<Problem, 'site'> | undefined {
  const { written, secret, title, target } = occupied;
  const { resource, conduct } = written;
  const owners = ownersOf(secret);
  if (owners.some((owner) => isSelf(owner, occupied, live))) return undefined;
  const controller = owners.find(({ isController }) => isController);
  const invitations = Object.keys(conduct.invitedBy ?? {});
  const isInvited = invitations.some((annotation) => valueAt(secret, 'metadata', 'annotations', annotation) === 'true');
  const yields = written.certainly(conduct.yieldsToOwner) === 'always' && controller?.kind === resource.kind;
  const refuses = conduct.existing === 'refuses' ? !isInvited : (conduct.existing === 'adopts' || yields) && controller;
  // Without an owner reference there is no telling its own Secret from another's.
  const mayBeOwn = !controller && written.certainly(conduct.owned) !== 'always' && live.objectNamed(resource);
  if (!refuses || mayBeOwn) return undefined;

  const { namespace } = written;
  const isVacated = change?.removed.some(
    (gone) =>
      (gone.appliedNamespace ?? namespace) === namespace &&
      (controller
        ? gone.kind === controller.kind && gone.name === controller.name
        : gone.kind === 'Secret' && gone.name === written.name),
  );
  const invitation = conduct.existing === 'refuses' && !controller ? invitations.at(-1) : undefined;
  const state = controller
    ? `belongs to ${controller.kind} ${controller.name}`
    : `was not made by ${resource.operator.title}`;
  return {
    severity: namespace && !isVacated && !isLive(resource) ? 'error' : 'warning',
    message: `${title} exists and ${state}, so ${isLive(resource) ? 'the live ' : ''}${resource.title} will not write it${isVacated ? ' until it is deleted' : ''}, and it keeps its old values.`,
    advice: invitation
      ? `Hand it over with the annotation \`${invitation}: "true"\`, or use another name.`
      : `Use another name, or ${controller ? 'remove its owner reference' : 'delete the Secret'} first.`,
    command: invitation && `kubectl annotate ${target} ${shellWord(`${invitation}=true`)}`,
  };
}

/** The resource itself, or the one that a cluster-wide resource makes in that namespace. */
function isSelf({ kind, name }: Owner, { written: { resource }, secret }: Occupied, live: Live): boolean {
  if (kind === resource.kind && (name === resource.name || resource.name === undefined)) return true;
  const made = live.objectNamed({
    group: resource.group,
    kind,
    name,
    namespace: textAt(secret, 'metadata', 'namespace'),
  });
  return (
    made !== undefined &&
    ownersOf(made.value).some((owner) => owner.kind === resource.kind && owner.name === resource.name)
  );
}
