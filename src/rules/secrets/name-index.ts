import { cached, groupBy } from '../../util/collections';
import type { Value } from '../../manifests/value';

const known = (namespace: Value | undefined): string | undefined =>
  typeof namespace === 'string' ? namespace : undefined;

/** Finds things by name and namespace, where either side's namespace may not be known. */
export class NameIndex<T> {
  readonly byName: ReadonlyMap<string | undefined, readonly T[]>;
  readonly #byNamespace = new Map<readonly T[], Map<string | undefined, T[]>>();

  constructor(
    items: Iterable<T>,
    nameOf: (item: T) => string | undefined,
    private readonly namespaceOf: (item: T) => Value | undefined,
  ) {
    this.byName = groupBy(items, nameOf);
  }

  /** Those of a name that are, or may be, in a namespace. */
  find(name: string | undefined, namespace: Value | undefined): readonly T[] {
    const named = name === undefined ? undefined : this.byName.get(name);
    if (!named || known(namespace) === undefined) return named ?? [];
    const groups = cached(this.#byNamespace, named, () => groupBy(named, (item) => known(this.namespaceOf(item))));
    return [...(groups.get(known(namespace)) ?? []), ...(groups.get(undefined) ?? [])];
  }
}
