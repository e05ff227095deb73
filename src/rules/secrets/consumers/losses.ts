import { ownName } from '../../../secrets/parts';
import { certaintyOf, secretsWrittenBy, type WrittenSecret } from '../../../secrets/writer';
import type { Certainty } from '../../../catalog/releases';
import type { Change, Pair } from '../../../secrets/change';
import { type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { turnoverOf } from '../departures';
import { namespaceOf } from '../placement';
import { pruning } from '../../../deploy/lifecycle';
import { isPatch } from '../../../deploy/deployed';
import { nameKey, namespaceOfSecret } from '../writers';

/** Something that the base provides, and that its resource no longer does, or not with the same keys. */
export interface Loss {
  readonly kind: string;
  /** A `nameKey`. */
  readonly name: string;
  readonly namespace: Value | undefined;
  readonly before: Resource;
  /** Absent when the resource is gone. */
  readonly after?: Resource;
  /** Absent when what is lost is the resource itself, such as a store. */
  readonly secret?: WrittenSecret;
  /** Whether it goes from the cluster. */
  readonly deleted: Certainty;
}

export function lossesIn(change: Change): Loss[] {
  return [...turnoverOf(change).gone.flatMap(goneWith), ...change.edited.flatMap(editedAway)];
}

const pruned = { automatic: 'always', manual: 'sometimes', never: 'never' } as const;

const both = (a: Certainty, b: Certainty): Certainty => (a === 'always' || b === 'never' ? b : a);

function lossOf(secret: WrittenSecret, deleted: Certainty, after?: Resource): Loss[] {
  const name = nameKey(secret.writtenName);
  if (name === undefined) return [];
  return [
    { kind: 'Secret', name, namespace: namespaceOfSecret(secret), before: secret.resource, after, secret, deleted },
  ];
}

function goneWith(before: Resource): Loss[] {
  const removed = pruned[pruning(before)];
  const losses = secretsWrittenBy(before).flatMap((secret) => {
    const { needsExisting, undecided, deletedWithResource } = secret.conduct;
    if (needsExisting) return [];
    return lossOf(secret, both(removed, undecided ? 'sometimes' : secret.certainly(deletedWithResource)));
  });
  const name = nameKey(valueAt(before.value, ...ownName));
  if (name === undefined || before.kind === 'Secret') return losses;
  return [...losses, { kind: before.kind, name, namespace: namespaceOf(before), before, deleted: removed }];
}

function editedAway({ before, after }: Pair): Loss[] {
  if (isPatch(before) || isPatch(after)) return [];
  const now = secretsWrittenBy(after);
  return secretsWrittenBy(before).flatMap((secret) => {
    const { conduct, output, writtenName, namespace } = secret;
    if (conduct.needsExisting) return [];
    const same = now.find(
      (each) =>
        nameKey(each.writtenName) === nameKey(writtenName) && (!output.namespaces || each.namespace === namespace),
    );
    if (same) return mayLoseKeys(secret, same) ? lossOf(secret, 'never', after) : [];
    // It may come to the same name at deploy time.
    if (now.some(({ name }) => name === undefined)) return [];
    const leavesNamespace = output.namespaces && now.some(({ name }) => name === secret.name);
    if (leavesNamespace) return lossOf(secret, secret.certainly(conduct.deletedWithResource), after);
    // The operator that runs after the change does the deleting, by the resource as it is then.
    const laterConduct = now[0]?.conduct ?? (output.each && conduct);
    const when = conduct.deletedWhenRetargeted && laterConduct?.deletedWhenRetargeted;
    return lossOf(secret, certaintyOf(when, after), after);
  });
}

function mayLoseKeys({ keys: earlier }: WrittenSecret, { keys: later }: WrittenSecret): boolean {
  const kept = new Set(later.names);
  return later.complete && (!earlier.complete || earlier.names.some((key) => !kept.has(key)));
}
