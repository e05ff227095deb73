import { isCertain, namespaceOf } from '../../deploy/deployed';
import { pruning } from '../../deploy/lifecycle';
import type { Resource } from '../../releases/resource';
import { behaviourOf, type CloudSecret } from '../../secrets/behaviour';
import type { Change } from '../../secrets/change';
import { ownName } from '../../secrets/parts';
import type { Snapshot } from '../../secrets/snapshot';
import { groupBy } from '../../util/collections';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';

export const cloudSecretsOf = (resource: Resource, snapshot: Snapshot): readonly CloudSecret[] =>
  behaviourOf(resource.operator).deletesInCloud?.[resource.kind]?.(resource, snapshot) ?? [];

export const cloudSecretDeleted: Rule = {
  id: 'cloud-secret-deleted',
  summary: 'The change deletes a secret in the cloud',
  severity: 'error',
  effect: 'deleted',
  change(change, report) {
    for (const problem of [...withRemovedResources(change), ...withRemovedEntries(change)]) report(problem);
  },
};

function withRemovedResources(change: Change): Problem[] {
  const { base, head, removed } = change;
  const deleting = removed.filter((resource) => cloudSecretsOf(resource, base).length && pruning(resource) !== 'never');
  if (!deleting.length) return [];
  const newcomers = groupBy(change.added, ({ kind, file }) => `${kind}\0${file}`);
  const restored = restoredIn(change);

  return deleting.flatMap((before) => {
    // The same object may still be reached through another overlay.
    const { kind, name } = before;
    if (head.graph.resolve({ from: before, kind, name, namespace: namespaceOf(before) }).nodes().length) return [];
    const successors = newcomers.get(`${before.kind}\0${before.file}`);
    const renamed = successors?.length === 1 && successors[0].name !== before.name ? successors[0] : undefined;
    const waits = pruning(before) === 'sometimes';
    return cloudSecretsOf(before, base).map((secret): Problem => {
      const comesBack = restored.has(secret.id);
      const action = renamed ? `Replacing ${before.title} with ${renamed.title}` : `Removing ${before.title}`;
      return {
        subject: renamed ?? before,
        site: renamed ? renamed.siteOf(ownName) : before.siteOf(secret.path),
        key: secret.id,
        severity: waits || comesBack || !isCertain(before) ? 'warning' : 'error',
        message: `${action} deletes ${secret.title}${waits ? ', once it is pruned' : ''}.${comesBack ? restoration : ''}`,
        advice: secret.howToKeep,
      };
    });
  });
}

const restoration = ' Another resource writes it again, which may happen first or fail while the deletion is pending.';

/** The ids of the secrets that a new or edited resource writes. */
function restoredIn(change: Change): Set<string> {
  const secrets = [...change.added, ...change.edited.map(({ after }) => after)].flatMap((resource) =>
    cloudSecretsOf(resource, change.head),
  );
  return new Set(secrets.filter(({ restorable }) => restorable).map(({ id }) => id));
}

function withRemovedEntries({ base, head, edited }: Change): Problem[] {
  return edited.flatMap(({ before, after }) => {
    const kept = new Map(cloudSecretsOf(after, head).map((secret) => [secret.id, secret]));
    // With none left, the resource has most likely been told to stop deleting.
    if (!kept.size) return [];
    return cloudSecretsOf(before, base).flatMap((secret): Problem | [] => {
      const now = kept.get(secret.id);
      const remaining = now?.stores;
      const left = remaining ? (secret.stores ?? []).filter((store) => !remaining.includes(store)) : [];
      if (now && !left.length) return [];
      return {
        subject: after,
        site: after.siteOf((now ?? secret).path),
        key: secret.id,
        severity: isCertain(after) ? 'error' : 'warning',
        message: now
          ? `${after.title} no longer pushes to ${listed(left)}, so the operator deletes ${secret.title} there.`
          : `${after.title} no longer lists ${secret.title}, so the operator deletes it.`,
        advice: secret.howToKeep,
      };
    });
  });
}
