import { handOverFor, type WithConversions } from '../../conversions/conversion';
import { hasHashedName } from '../../deploy/deployed';
import { compare, seemApart } from '../../deploy/environments/compare';
import { titleBeside } from '../../releases/resource';
import { identityOf, nameKey } from '../../secrets/names';
import type { Removal } from '../../secrets/plan';
import type { Writer } from '../../secrets/writer';
import { project } from '../../util/project';
import type { Problem, Rule } from '../rule';

export const secretReplaced: Rule = {
  id: 'secret-replaced',
  summary: 'One resource takes a Secret over from another, with a gap, a refusal or a new value',
  severity: 'warning',
  effect: 'deleted',
  change(change, report) {
    const fresh = new Set([...change.added, ...change.edited.map(({ after }) => after)]);
    const used = new Set(change.breaks().map(({ entry }) => entry));
    for (const entry of change.plan()) {
      const { after, removal } = entry;
      const old = removal?.writer;
      if (!old || removal.successor) continue;
      const heir = after?.creators.find((each) => fresh.has(each.resource) && takesOver(each, old));
      const handover = heir && handoverOf(old, heir, removal, used.has(entry));
      if (!handover) continue;
      const leavesPlainManifest = old.resource.kind === 'Secret' && heir.resource.kind !== 'Secret';
      const former = leavesPlainManifest ? 'a plain manifest' : titleBeside(old.resource, heir.resource);
      report({
        command: guideFor(old, heir),
        ...handover,
        subject: heir.resource,
        site: heir.nameSite,
        key: heir.name,
        message: `${heir.resource.title} takes ${heir.title} over from ${former}. ${handover.message}`,
        cause: `A new ${heir.resource.kind} takes a Secret over from a removed ${old.resource.kind}. ${handover.message}`,
      });
    }
  },
};

/** The command that prints a hand-over with no gap, where there is one. */
function guideFor({ resource }: Writer, heir: Writer): string | undefined {
  const { id, handOver }: WithConversions = resource.operator;
  const from = handOver?.askedAs ?? id;
  const isGuided = handOverFor(resource, from)?.successor === heir.resource.operator.id;
  return isGuided
    ? `${project.name} guide ${heir.resource.operator.id} --from ${from} --to latest  # on the base branch`
    : undefined;
}

function takesOver({ resource, conduct, namespace }: Writer, old: Writer): boolean {
  const before = old.resource;
  if (conduct.undecided || identityOf(resource, '') === identityOf(before, '')) return false;
  if (hasHashedName(resource) || hasHashedName(before) || nameKey(namespace) !== nameKey(old.namespace)) return false;
  return typeof namespace === 'string'
    ? !seemApart(resource.target, before.target)
    : compare(resource.target, before.target) === 'same-unit';
}

function handoverOf(
  old: Writer,
  heir: Writer,
  { deleted }: Removal,
  isUsed: boolean,
): Omit<Problem, 'site'> | undefined {
  const treatment = heir.treatmentOf(old);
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
