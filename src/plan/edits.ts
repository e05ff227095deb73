import { differs } from '../manifests/difference';
import { isMapping, type Path, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { versionNamed } from '../schema/crd';
import { settled } from '../schema/structure';
import type { Change, Pair } from '../secrets/change';
import type { Snapshot } from '../secrets/snapshot';

export const isSame = (a: Value | undefined, b: Value | undefined): boolean => differs(a, b) === 'never';

/** The fields that differ between two mappings. A list counts as one field. */
export function fieldsThatDiffer(a: Value | undefined, b: Value | undefined, path: Path): Path[] {
  if (isSame(a, b)) return [];
  if (!isMapping(a) || !isMapping(b)) return [path];
  return Object.keys({ ...a, ...b }).flatMap((key) => fieldsThatDiffer(a[key], b[key], [...path, key]));
}

/** Both sides as the API server stores them, so that spelling out a default does not count as an edit. */
export function storedValues({ before, after }: Pair, { base, head }: Change): [Value, Value] {
  const schemaOf = (resource: Resource, { definitions }: Snapshot) =>
    definitions
      .candidatesFor(resource)
      .map(({ definition }) => versionNamed(definition, resource.version)?.schema)
      .filter((schema) => schema !== undefined);
  const stored = (resource: Resource) =>
    // The oldest release still has the defaults that a later one moved from its CRD into its code.
    [before.version === after.version ? schemaOf(before, base) : [], schemaOf(after, head)]
      .flatMap((schemas) => [...schemas.slice(0, 1), ...schemas.slice(-1)])
      .reduce((value: Value, schema) => settled(schema, value), resource.value);
  return [stored(before), stored(after)];
}

/** Whether applying the change alters any of these fields of the live object. */
export function isEditedAt(pair: Pair, fields: readonly Path[], change: Change): boolean {
  const { before, after } = pair;
  if (isSame(before.value, after.value)) return false;
  // Client-side apply keeps the whole manifest in an annotation, so any edit changes that.
  const { serverSideApply, tool } = after.target.gitops;
  if (!serverSideApply && tool !== 'helm' && fields.some((path) => path.join() === 'metadata,annotations')) return true;
  const [was, is] = storedValues(pair, change);
  return fields.some((path) => !isSame(valueAt(was, ...path), valueAt(is, ...path)));
}
