import { below, type FieldSite } from '../document';
import { isList, isMapping, type Mapping, mappingAt, mayGrow, openIf, type Path, type Value, valueAt } from '../value';
import { changed, copiedFrom, type Item, isBuiltIn, type Undo, reordered } from './item';

// The lists of built-in kinds that can refer to a Secret or name an image. Any other list is replaced whole.
const mergeKeys = new Map([
  ...['containers', 'initContainers', 'env', 'volumes', 'imagePullSecrets', 'secrets'].map(
    (list) => [list, 'name'] as const,
  ),
  ['volumeMounts', 'mountPath'],
]);

const directiveOf = (value: Value | undefined): Value | undefined => valueAt(value, '$patch');

export interface MergeOptions {
  readonly allowNameChange?: Value;
  readonly allowKindChange?: Value;
}

/** The item after a strategic merge patch, or undefined when the patch deletes it. */
export function mergePatch(item: Item, patch: Mapping, site: FieldSite, options: MergeOptions): Item | undefined {
  if (directiveOf(patch) === 'delete') return undefined;
  const origins: Undo[] = [];
  const keyed = isBuiltIn(item);

  /** `at` is the place in the result and `from` the place in the patch. Undefined removes the field. */
  function merge(base: Value | undefined, change: Value, at: Path, from: Path): Value | undefined {
    const key = keyed && isList(base) ? mergeKeys.get(String(at.at(-1))) : undefined;
    if (key && isList(base) && isList(change) && !change.some((entry) => directiveOf(entry) === 'replace')) {
      return mergeByKey(base, change, key, at, from);
    }
    const merges = isMapping(change) && isMapping(base) && directiveOf(change) === undefined;
    if (!merges) origins.push(copiedFrom(at, below(site, ...from)));
    if (change === null || directiveOf(change) === 'delete') return undefined;
    if (isList(change))
      return change.filter((entry) => !directiveOf(entry) || Object.keys(mappingAt(entry)).length > 1);
    if (!isMapping(change)) return change;

    const mapping: Record<string, Value> = { ...(directiveOf(change) !== 'replace' && mappingAt(base)) };
    for (const name in change) {
      if (name === '__proto__' || /^\$(?:patch|retainKeys|setElementOrder\/)/.test(name)) continue;
      const merged = merge(valueAt(mapping, name), change[name] ?? null, [...at, name], [...from, name]);
      if (merged === undefined) delete mapping[name];
      else mapping[name] = merged;
    }
    return openIf(mayGrow(base), mapping);
  }

  // Kustomize puts the patch's entries first.
  function mergeByKey(base: readonly Value[], change: readonly Value[], key: string, at: Path, from: Path): Value {
    const indexInBase = (entry: Value) => base.findIndex((each) => valueAt(each, key) === valueAt(entry, key));
    const patched = [...change.entries()].filter(([, entry]) => directiveOf(entry) !== 'delete');
    const touched = new Set(change.map(indexInBase));
    const untouched = [...base.keys()].filter((index) => !touched.has(index));
    const formerIndexes = [...patched.map(([, entry]) => indexInBase(entry)), ...untouched];
    origins.push(reordered(at, (index) => formerIndexes[index] ?? index));
    return [
      ...patched.map(([place, entry], index) =>
        merge(base[indexInBase(entry)], entry, [...at, index], [...from, place]),
      ),
      ...untouched.map((index) => base[index]),
    ].map((entry) => entry ?? null);
  }

  // A patch says whom it is for in the fields that name an object; they change nothing.
  const { apiVersion: _apiVersion, kind, metadata, $patch: _directive, ...body } = patch;
  const { name, namespace: _namespace, ...otherMetadata } = mappingAt(metadata);
  const change: Mapping = {
    ...body,
    ...(options.allowKindChange === true && kind ? { kind } : {}),
    metadata: { ...otherMetadata, ...(options.allowNameChange === true && name ? { name } : {}) },
  };
  const { apiVersion = null, kind: ownKind = null, metadata: ownMetadata } = item.value;
  const { name: ownName = null, namespace = null } = mappingAt(ownMetadata);
  const base =
    directiveOf(patch) === 'replace'
      ? { apiVersion, kind: ownKind, metadata: { name: ownName, namespace } }
      : item.value;
  return changed(item, mappingAt(merge(base, change, [], [])), origins);
}
