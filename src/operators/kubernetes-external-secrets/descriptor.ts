import { isMapping, listAt, type Mapping, mappingAt, type Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

/** What is now `spec`. The operator still reads it under its old name. */
export function descriptorOf({ value }: Resource): { path: Path; value: Mapping } {
  const key = value.spec === undefined && value.secretDescriptor !== undefined ? 'secretDescriptor' : 'spec';
  return { path: [key], value: mappingAt(value, key) };
}

/** The items of some lists in the descriptor, with their paths. */
export function itemsOf(resource: Resource, ...lists: readonly string[]): { path: Path; item: Mapping }[] {
  const { path, value } = descriptorOf(resource);
  return lists.flatMap((list) =>
    listAt(value, list).flatMap((item, index) => (isMapping(item) ? { path: [...path, list, index], item } : [])),
  );
}

/** The lists whose items each fill one key. `properties` is the old name of `data`. */
export const keyLists = ['data', 'properties'];
