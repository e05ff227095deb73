import { cached, groupBy } from '../../collections';
import { textAt, Unknown, type Value } from '../../manifests/value';
import type { Snapshot } from '../../snapshot';
import type { Conduct } from '../behaviour';
import { readable } from './describe';
import { namespaceOf } from './placement';
import { secretsWrittenBy, type WrittenSecret } from './written';

/** Equal for two names that are written alike, be they text or the same expression. It may not be printed. */
export function nameKey(name: Value | undefined): string | undefined {
  if (!(name instanceof Unknown)) return readable(name) || undefined;
  return name.source === 'helm' || name.source === 'variable' ? name.text : undefined;
}

/** Where a Secret goes. A cluster-scoped resource names its namespaces itself. */
export const namespaceOfSecret = ({ output, namespace, resource }: WrittenSecret): string | Unknown | undefined =>
  output.namespaces ? namespace : namespaceOf(resource);

const indexes = new WeakMap<Snapshot, Map<string, WrittenSecret[]>>();

/** The Secrets that a revision deploys, by `nameKey`. */
export const writersIn = (snapshot: Snapshot): ReadonlyMap<string, readonly WrittenSecret[]> =>
  cached(indexes, snapshot, () => {
    const index = new Map<string, WrittenSecret[]>();
    for (const resource of snapshot.resources) {
      if (resource.dormant) continue;
      for (const secret of secretsWrittenBy(resource)) {
        const key = nameKey(secret.writtenName);
        if (key === undefined) continue;
        const named = index.get(key);
        if (named) named.push(secret);
        else index.set(key, [secret]);
      }
    }
    return index;
  });

const byNamespace = new WeakMap<readonly WrittenSecret[], Map<string | undefined, WrittenSecret[]>>();
const none: readonly WrittenSecret[] = [];

/** The Secrets of one name that are, or may be, in a namespace. */
export function writersOf(snapshot: Snapshot, name: string, namespace: Value | undefined): readonly WrittenSecret[] {
  const named = writersIn(snapshot).get(name) ?? none;
  if (typeof namespace !== 'string') return named;
  const groups = cached(byNamespace, named, () =>
    groupBy(named, (secret) => {
      const own = namespaceOfSecret(secret);
      return typeof own === 'string' ? own : undefined;
    }),
  );
  return [...(groups.get(namespace) ?? none), ...(groups.get(undefined) ?? none)];
}

/** What a writer does to a Secret that another one made, which may carry an annotation that invites it. */
export function treatmentOf({ conduct }: WrittenSecret, existing: WrittenSecret): Conduct['existing'] {
  const annotations = existing.stated('annotations');
  const invitation = Object.entries(conduct.invitedBy ?? {}).find(([key]) => textAt(annotations, key) === 'true');
  return invitation?.[1] ?? conduct.existing;
}
