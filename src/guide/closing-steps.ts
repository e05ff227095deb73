import { catalogOf } from '../catalog/catalog';
import { encountersOf, pathOf } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';
import { behaviourOf } from '../secrets/behaviour';
import { holdsIn, writersOf } from '../secrets/writer';
import { unique } from '../util/collections';
import { count, listed } from '../util/words';
import { crdNameOf, strandedBy } from './crd-steps';
import type { Guide, Stage, Step } from './guide';
import { upgradeNotesOf } from './notes';

export function dangersOf(move: Move, hasProcedure: boolean): Step[] {
  const encounters = encountersOf(move).filter(({ entering }) => entering);
  // People delete a CRD when its update is refused.
  const mayBeRefused =
    hasProcedure ||
    pathOf(move).length > 2 ||
    strandedBy(move).length > 0 ||
    encounters.some(({ note }) => note.finding?.effect === 'refused');
  const text = `Deleting a CRD deletes its objects${lossWithCrds(move)}. \`helm uninstall\`, \`kubectl apply --force\` and a GitOps prune can all do that, so never use them to get past an error.`;
  return [
    ...encounters.flatMap((each) => (each.note.deletes ? { text: each.text } : [])),
    ...(mayBeRefused ? [{ text }] : []),
  ];
}

function lossWithCrds({ operator, from, resources, snapshot }: Move): string {
  if (!resources.length) return ', and with them the Secrets that they own';
  const owned = resources.flatMap(writersOf).filter(({ conduct }) => holdsIn(from, conduct.deletedWithResource));
  const amount = unique(owned.map(({ resource, name }) => `${resource.file} ${name}`)).length;
  const losses = [
    amount > 0 && `${count(amount, 'Secret')} from this repository`,
    resources.some((resource) => behaviourOf(operator).deletesInCloud?.[resource.kind]?.(resource, snapshot).length) &&
      'the secrets that they keep in the cloud',
  ].flatMap((loss) => loss || []);
  return losses.length ? `, and with them ${listed(losses)}` : '';
}

/** How to see that all is well, and the way back. */
export function closingSteps(move: Move, stages: readonly Stage[]): Pick<Guide, 'verify' | 'rollBack'> {
  const { operator, from, to, resources } = move;
  const writers = resources.filter(
    ({ kind }) => behaviourOf(operator).writes?.[kind] ?? behaviourOf(operator).deletesInCloud?.[kind],
  );
  const crds = unique(
    writers.flatMap(({ group, kind }) => catalogOf(operator.id).definitionAt(group, kind, to) ?? []),
  ).map(crdNameOf);
  const healthy = upgradeNotesOf(operator).healthy;
  const verify = crds.length
    ? [
        {
          text: `Check that every object is still there${healthy ? ` and ${healthy}` : ''}.`,
          commands: [`kubectl get ${crds.join()} --all-namespaces`],
        },
      ]
    : [];

  const back = {
    ...move,
    from: to,
    to: from,
    snapshot: { ...move.snapshot, settings: { ...move.snapshot.settings, cluster: undefined } },
  };
  const hasEarlier = stages.filter(({ where }) => where === 'pull request').length > 1;
  const rollBack =
    pathOf(move).length > 2 || strandedBy(back).length || upgradeNotesOf(operator).procedure?.(back, () => [])
      ? {
          text: 'A revert is not enough, since the API versions differ. The way back has steps of its own.',
          commands: [`secrets-preflight guide ${operator.id} --from ${to} --to ${from}`],
        }
      : { text: `Revert the pull request that sets ${to}.${hasEarlier ? ' The earlier ones can stay.' : ''}` };
  return { verify, rollBack: [rollBack] };
}
