import type { Conduct } from '../../secrets/behaviour';
import { readable } from '../../secrets/parts';
import { secretsWrittenBy, type WrittenSecret } from '../../secrets/writer';
import { cached } from '../../util/collections';
import { textAt, Unknown, type Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import { NameIndex } from './name-index';
import { namespaceOf } from './placement';
import { hasHashedName } from '../../deploy/deployed';

/** Equal for two names that are written alike, be they text or the same expression. It may not be printed. */
export function nameKey(name: Value | undefined): string | undefined {
  if (!(name instanceof Unknown)) return readable(name) || undefined;
  return name.source === 'helm' || name.source === 'variable' ? name.text : undefined;
}

/** A title that tells a resource from one of another operator whose kind has the same name. */
export const titleBeside = ({ title, kind, operator }: Resource, other: Resource): string =>
  kind === other.kind && operator !== other.operator ? `${title} of ${operator.title}` : title;

/** Where a Secret goes. A cluster-scoped resource names its namespaces itself. */
export const namespaceOfSecret = ({ output, namespace, resource }: WrittenSecret): string | Unknown | undefined =>
  output.namespaces ? namespace : namespaceOf(resource);

const indexWriters = (resources: readonly Resource[]): NameIndex<WrittenSecret> => {
  const secrets: WrittenSecret[] = [];
  for (const resource of resources)
    if (!resource.dormant) for (const each of secretsWrittenBy(resource)) secrets.push(each);
  return new NameIndex(secrets, ({ writtenName }) => nameKey(writtenName), namespaceOfSecret);
};

const everyWriter = new WeakMap<Snapshot, NameIndex<WrittenSecret>>();
const plainSecrets = new WeakMap<Snapshot, NameIndex<WrittenSecret>>();

/** The Secrets that a revision deploys, by `nameKey`. */
export const writersIn = (snapshot: Snapshot): NameIndex<WrittenSecret> =>
  cached(everyWriter, snapshot, () => indexWriters(snapshot.resources));

/** The plain manifests that may be of the same Secret as one that an operator writes. */
export const manifestsOf = ({ writtenName, namespace }: WrittenSecret, snapshot: Snapshot): readonly WrittenSecret[] =>
  cached(plainSecrets, snapshot, () =>
    indexWriters(snapshot.resources.filter((resource) => resource.kind === 'Secret' && !hasHashedName(resource))),
  ).find(nameKey(writtenName), namespace);

/** What a writer does to a Secret that another one made, which may carry an annotation that invites it. */
export function treatmentOf({ conduct }: WrittenSecret, existing: WrittenSecret): Conduct['existing'] {
  const annotations = existing.stated('annotations');
  const invitation = Object.entries(conduct.invitedBy ?? {}).find(([key]) => textAt(annotations, key) === 'true');
  return invitation?.[1] ?? conduct.existing;
}
