import { uniqueBy } from '../util/collections';
import { shownField } from '../manifests/field-names';
import type { Manifest } from '../manifests/manifest';
import { lacks, type Mapping, type Path } from '../manifests/value';
import { limits } from '../util/limits';
import { listed } from '../util/words';
import { versionNamed } from './crd';
import type { KindDefinition, Schema } from './definition';
import { checkListItem } from './list-item';
import { checkMetadata } from './metadata';
import type { NativeKind } from './native-kind';
import type { Skip } from './relations';
import { anything, objectSchema, schemaAt } from './structure';
import { meaningsOf } from './suggest';
import type { Violation } from './violation';
import { Walk } from './walk';

export const noViolations: readonly Violation[] = [];

interface Circumstances {
  /** kubectl gets it as an item of a List. */
  readonly isListItem?: boolean;
  readonly skip?: Skip;
  readonly check?: NativeKind['check'];
}

const ignore: Skip = () => {};
const keyOf = (path: Path): string => JSON.stringify(path);

/** What the API server finds wrong with a manifest under this definition of its version, served or not. */
export function violationsOf(
  manifest: Manifest,
  definition: KindDefinition,
  { isListItem = false, skip = ignore, check }: Circumstances = {},
): readonly Violation[] {
  const version = versionNamed(definition, manifest.version);
  if (!version) return noViolations;
  const schema = objectSchema(version.schema ?? anything);
  const walk = new Walk(manifest.partial, skip);
  walk.object(schema, manifest.value, version.hasStatusSubresource);
  walk.add(checkMetadata(manifest.value, definition.namespaced, manifest.partial));
  if (check && !walk.isFull) walk.add(check(manifest, isListItem));
  if (isListItem) walk.add(checkListItem(schema, manifest.value));
  if (walk.isFull) skip(`an object in it has ${limits.objectViolations} mistakes, and the rest of it was not judged`);
  const all = walk.violations;
  if (!all.length) return noViolations;

  const oneEach = uniqueBy(
    all.toSorted((a, b) => Number(b.refused) - Number(a.refused)),
    ({ path }) => keyOf(path),
  );
  return withMeanings(oneEach, schema, manifest.value).flatMap((found) => {
    const isUnknown = found.type === 'unknown-field';
    if (found.path[0] === 'metadata') return isUnknown ? found : { ...found, type: 'invalid-metadata', refused: true };
    // Where unknown fields are kept, a mapping with no fields listed is a free one.
    if (isUnknown && version.keepsUnknownFields && !schemaAt(schema, found.path.slice(0, -1))?.properties) return [];
    return version.fromController || (isUnknown && version.keepsUnknownFields) ? { ...found, refused: false } : found;
  });
}

/** Says what each unknown field was meant to be, and drops what only follows from that slip. */
function withMeanings(found: readonly Violation[], schema: Schema, object: Mapping): Violation[] {
  const meant = new Set<string>();
  const moved = new Set<string>();
  const crowded = new Set<string>();
  const explained = found.map((each): Violation => {
    if (each.type !== 'unknown-field') return each;
    crowded.add(keyOf(each.path.slice(0, -1)));
    const meanings = meaningsOf(schema, object, each.path);
    const [first] = meanings;
    if (!first) return each;
    for (const { to } of meanings) for (const depth of to.keys()) meant.add(keyOf(to.slice(0, depth + 1)));
    moved.add(keyOf(first.to));

    const isRespelt = first.to.at(-1) !== each.path.at(-1);
    const places = meanings.map(({ to }) => shownField(to));
    const hint = isRespelt
      ? `Did you mean ${shownField(first.to.slice(-1))}?`
      : `It belongs at ${listed(places, 'or', 4)}`;
    const canMove = meanings.length === 1 && lacks(object, ...first.to);
    return { ...each, hint, meant: first.to, correction: canMove ? first : undefined };
  });
  return explained.filter(({ path, keyword }) => {
    if (keyword === 'maxProperties') return !crowded.has(keyOf(path));
    const isAbsence = keyword === 'required' || keyword === 'minProperties';
    return (
      !isAbsence ||
      !(meant.has(keyOf(path)) || (moved.has(keyOf(path.slice(0, -1))) && lacks(object, ...path.slice(0, -1))))
    );
  });
}
