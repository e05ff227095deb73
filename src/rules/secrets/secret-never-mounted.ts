import { isPatch } from '../../deploy/deployed';
import { behaviourOf } from '../../secrets/behaviour';
import type { Reader } from '../../secrets/readers';
import { type Writer, writersOf } from '../../secrets/writer';
import type { Rule } from '../rule';

export const secretNeverMounted: Rule = {
  id: 'secret-never-mounted',
  summary: 'A pod uses a Secret that is only written while a volume is mounted, and no pod mounts it',
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report) {
    const secrets = snapshot.settings.operators
      .flatMap((operator) => (behaviourOf(operator).mountedBy ? snapshot.resourcesOf(operator.id) : []))
      .filter((resource) => resource.name && resource.isInUse && !isPatch(resource))
      .flatMap(writersOf)
      .filter(({ conduct, name }) => conduct.needsMount && name);
    const { graph } = snapshot;
    const readers = graph.readers.of(
      new Set(secrets.flatMap(({ name = '', resource }) => [name, resource.name ?? ''])),
    );

    for (const secret of secrets) {
      const { resource, name } = secret;
      const mayBeMounted = readers.get(resource.name)?.some(({ kind }) => kind === resource.kind);
      if (mayBeMounted) continue;
      const hasOnlyThisWriter = (reader: Reader) => {
        const { writers } = graph.resolve(reader);
        return writers.includes(secret) && writers.every((other) => other.resource.name === resource.name);
      };
      const reader = readers
        .get(name)
        ?.find((each) => !each.optional && certainlyNeeds(each, secret) && hasOnlyThisWriter(each));
      if (!reader) continue;
      report({
        subject: reader.from,
        site: reader.from.siteOf(reader.path),
        key: name,
        message: `${reader.from.title} uses ${secret.title}, which is only written while a pod mounts ${resource.title}. No pod in the repository does, so the Secret never appears.`,
        advice: `Add a CSI volume for ${resource.title} to the pod, and mount it in a container.`,
        related: [{ site: secret.nameSite, message: `${resource.title} describes the Secret.` }],
      });
    }
  },
};

const certainlyNeeds = ({ kind, guessed, from, namespace }: Reader, secret: Writer): boolean =>
  kind === 'Secret' && !guessed && !from.partial && from.document.form === 'plain' && namespace === secret.namespace;
