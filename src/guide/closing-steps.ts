import { catalogOf } from '../catalog/catalog';
import { unique } from '../collections';
import { holdsIn, secretsWrittenBy } from '../rules/secrets/written';
import { count } from '../words';
import { crdNameOf, strandedBy } from './crd-steps';
import type { Guide, Step } from './guide';
import { pathOf } from './moves';
import type { Move } from './notes';

export function dangersOf({ from, resources }: Move): Step[] {
  const owned = resources.flatMap(secretsWrittenBy).filter(({ conduct }) => holdsIn(from, conduct.deletedWithResource));
  const amount = unique(owned.map(({ resource, name }) => `${resource.file} ${name}`)).length;
  const loss = amount ? `${count(amount, 'Secret')} from this repository` : 'the Secrets that they own';
  return [
    {
      text: `Deleting a CRD deletes its objects${resources.length && !amount ? '' : `, and with them ${loss}`}. \`helm uninstall\`, \`kubectl apply --force\` and a GitOps prune can all do that, so never use them to get past an error.`,
    },
  ];
}

/** What would delete Secrets, how to see that all is well, and the way back. */
export function closingSteps(move: Move): Pick<Guide, 'dangers' | 'verify' | 'rollBack'> {
  const { operator, from, to, resources } = move;
  const writers = resources.filter(
    ({ kind }) => operator.behaviour.writes?.[kind] ?? operator.behaviour.deletesInCloud?.[kind],
  );
  const crds = unique(
    writers.flatMap(({ group, kind }) => catalogOf(operator.id).definitionAt(group, kind, to) ?? []),
  ).map(crdNameOf);
  const healthy = operator.upgrade?.healthy;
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
  const rollBack =
    pathOf(move).length > 2 || strandedBy(back).length
      ? {
          text: 'A revert is not enough, since the API versions differ. The way back has steps of its own.',
          commands: [`secrets-preflight guide ${operator.id} --from ${to} --to ${from}`],
        }
      : { text: `Revert the pull request that sets ${to}. The earlier ones can stay.` };
  return { dangers: dangersOf(move), verify, rollBack: [rollBack] };
}
