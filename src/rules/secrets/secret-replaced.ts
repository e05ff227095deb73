import type { WrittenSecret } from '../../secrets/writer';
import type { Change } from '../../secrets/change';
import type { Problem, Rule } from '../rule';
import { falloutOf } from './consumers/breaks';
import type { Loss } from './consumers/losses';
import { turnoverOf } from './departures';
import { appliedTogether, closeness, seemApart } from './placement';
import { hasHashedName } from '../../deploy/deployed';
import { nameKey, namespaceOfSecret, titleBeside, treatmentOf, writersIn } from './writers';

export const secretReplaced: Rule = {
  id: 'secret-replaced',
  summary: 'One resource takes a Secret over from another, with a gap, a refusal or a new value',
  severity: 'warning',
  effect: 'deleted',
  change(change, report) {
    const { losses, used } = falloutOf(change);
    for (const loss of losses) {
      if (!loss.secret || loss.after) continue;
      const heir = heirOf(loss, change);
      const handover = heir && handoverOf(loss.secret, heir, loss, used.has(loss));
      if (!handover) continue;
      const leavesPlainManifest = loss.before.kind === 'Secret' && heir.resource.kind !== 'Secret';
      const former = leavesPlainManifest ? 'a plain manifest' : titleBeside(loss.before, heir.resource);
      report({
        ...handover,
        subject: heir.resource,
        site: heir.nameSite,
        key: heir.name,
        message: `${heir.resource.title} takes ${heir.title} over from ${former}. ${handover.message}`,
        cause: `A new ${heir.resource.kind} takes a Secret over from a removed ${loss.before.kind}. ${handover.message}`,
      });
    }
  },
};

function heirOf({ name, namespace, before }: Loss, change: Change): WrittenSecret | undefined {
  const { fresh } = turnoverOf(change);
  return writersIn(change.head)
    .find(name, namespace)
    .find((heir) => {
      const { resource, conduct } = heir;
      const isSameObject =
        resource.group === before.group && resource.kind === before.kind && resource.name === before.name;
      if (!fresh.has(resource) || isSameObject || conduct.needsExisting || conduct.undecided) return false;
      if (hasHashedName(resource) || hasHashedName(before)) return false;
      if (nameKey(namespaceOfSecret(heir)) !== nameKey(namespace)) return false;
      return typeof namespace === 'string'
        ? closeness(resource, before) > 0 && !seemApart(resource, before)
        : appliedTogether(resource, before);
    });
}

function handoverOf(
  old: WrittenSecret,
  heir: WrittenSecret,
  { deleted }: Loss,
  isUsed: boolean,
): Omit<Problem, 'site'> | undefined {
  const treatment = treatmentOf(heir, old);
  const isOwned = old.certainly(old.conduct.owned) !== 'never';
  const changesOperator = old.resource.operator !== heir.resource.operator;
  if (heir.output.isGenerated?.(heir.body)) {
    return {
      message: 'It draws new generated values, so the present ones are lost.',
      advice: 'Keep the old resource, or first save the values to a provider and read them from there.',
    };
  }
  if (treatment === 'refuses' && (changesOperator || deleted !== 'always')) {
    const invitation = Object.keys(heir.conduct.invitedBy ?? {}).at(-1);
    return {
      effect: 'fails',
      message:
        'The operator refuses a Secret that it did not create, so it writes nothing for as long as the old one lives.',
      advice: invitation
        ? `Before merging, annotate the live Secret with \`${invitation}: "true"\`.`
        : 'Let the new resource overwrite the Secret, or delete the old one first.',
    };
  }
  if (deleted === 'never') return undefined;
  if (treatment === 'adopts' && isOwned && changesOperator) {
    return {
      message:
        'It cannot have the Secret until the old owner is deleted, which deletes the Secret too, so there is a gap with none.',
      advice:
        'Stop the old operator and remove its ownerReference from the Secret. Delete the old resource once the new one is ready.',
    };
  }
  return isUsed && deleted === 'always'
    ? {
        // Leaving a plain manifest has no other way, while a rename can be done without.
        severity: old.conduct.applied ? 'notice' : 'warning',
        message: 'The Secret is deleted and made again, so a pod that starts in between has to wait.',
      }
    : undefined;
}
