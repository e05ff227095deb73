import { secretsWrittenBy, type WrittenSecret } from '../../secrets/writer';
import type { Rule } from '../rule';
import { type Use, usesOf } from '../../secrets/readers';
import { closeness } from './placement';
import { isPatch } from '../../deploy/deployed';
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
    const names = secrets.flatMap(({ name = '', resource }) => [name, resource.name ?? '']);
    const { uses } = usesOf(new Set(names), snapshot);

    for (const secret of secrets) {
      const { resource, name = '', namespace } = secret;
      const mayBeMounted = uses.get(resource.name ?? '')?.some(({ reference }) => reference.kind === resource.kind);
      if (mayBeMounted) continue;
      const writers = writersIn(snapshot).find(name, namespace);
      if (writers.some((other) => other.resource.name !== resource.name)) continue;
      const use = uses.get(name)?.find((each) => certainlyNeeds(each, secret));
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

const certainlyNeeds = ({ reference, consumer, namespace }: Use, secret: WrittenSecret): boolean =>
  reference.kind === 'Secret' &&
  !reference.guessed &&
  !consumer.partial &&
  consumer.document.form === 'plain' &&
  namespace === secret.namespace &&
  closeness(consumer, secret.resource) > 0;
