import { secretsWrittenBy } from '../../behaviour/written-secret';
import type { Rule } from '../rule';
import { usesOf } from './consumers/uses';
import { closeness, isPatch } from './placement';
import { writersIn } from './writers';

export const secretNeverMounted: Rule = {
  id: 'secret-never-mounted',
  summary: 'A pod uses a Secret that is only written while a volume is mounted, and no pod mounts it',
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report) {
    const secrets = snapshot.settings.operators
      .flatMap(({ id, behaviour }) => (behaviour.mountedBy ? snapshot.resourcesOf(id) : []))
      .filter((resource) => resource.name && !isPatch(resource))
      .flatMap(secretsWrittenBy)
      .filter(({ conduct, name }) => conduct.needsMount && name);
    const { uses } = usesOf(
      new Set(secrets.flatMap(({ name = '', resource }) => [name, resource.name ?? ''])),
      snapshot,
    );

    for (const secret of secrets) {
      const { resource, name = '', namespace } = secret;
      const mayBeMounted = uses.get(resource.name ?? '')?.some(({ reference }) => reference.kind === resource.kind);
      if (
        mayBeMounted ||
        writersIn(snapshot)
          .find(name, namespace)
          .some((other) => other.resource.name !== resource.name)
      )
        continue;
      const use = uses
        .get(name)
        ?.find(
          (each) =>
            each.reference.kind === 'Secret' &&
            !each.reference.guessed &&
            !each.consumer.partial &&
            each.consumer.document.form === 'plain' &&
            each.namespace === namespace &&
            closeness(each.consumer, resource) > 0,
        );
      if (!use) continue;
      report({
        subject: use.consumer,
        site: use.consumer.siteOf(use.reference.path),
        key: name,
        message: `${use.consumer.title} uses ${secret.title}, which is only written while a pod mounts ${resource.title}. No pod in the repository does, so the Secret never appears.`,
        advice: `Add a CSI volume for ${resource.title} to the pod, and mount it in a container.`,
        related: [{ site: secret.nameSite, message: `${resource.title} describes the Secret.` }],
      });
    }
  },
};
