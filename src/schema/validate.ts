import { shownField } from '../manifests/field-names';
import type { Manifest } from '../manifests/manifest';
import { lacks, type Mapping, type Path } from '../manifests/value';
import { listed } from '../words';
import { versionNamed } from './crd';
import type { KindDefinition, Schema } from './definition';
import { checkMetadata } from './metadata';
import type { Skip } from './relations';
import { anything, objectSchema } from './structure';
import { meaningsOf } from './suggest';
import type { Violation } from './violation';
import { Walk } from './walk';

export const noViolations: readonly Violation[] = [];

/** What the API server finds wrong with a manifest under this definition of its version, served or not. */
export function violationsOf(
  manifest: Manifest,
  definition: KindDefinition,
  skip: Skip = () => {},
): readonly Violation[] {
  const version = versionNamed(definition, manifest.version);
  if (!version) return noViolations;
  const schema = objectSchema(version.schema ?? anything);
  const walk = new Walk(manifest.partial, skip);
  walk.object(schema, manifest.value, version.hasStatusSubresource);
  const inMetadata = checkMetadata(manifest.value, definition.namespaced, manifest.partial);
  if (!walk.violations.length && !inMetadata.length) return noViolations;

  return withMeanings([...walk.violations, ...inMetadata], schema, manifest.value).map((found) => {
    const isUnknown = found.type === 'unknown-field';
    if (found.path[0] === 'metadata') return isUnknown ? found : { ...found, type: 'invalid-metadata' };
    return version.fromController || (isUnknown && version.keepsUnknownFields) ? { ...found, refused: false } : found;
  });
}

const keyOf = (path: Path): string => JSON.stringify(path);

/** Says what each unknown field was meant to be, and drops what only follows from that slip. */
function withMeanings(found: readonly Violation[], schema: Schema, object: Mapping): Violation[] {
  const meant = new Set<string>();
  const crowded = new Set<string>();
  const explained = found.map((each): Violation => {
    if (each.type !== 'unknown-field') return each;
    crowded.add(keyOf(each.path.slice(0, -1)));
    const meanings = meaningsOf(schema, object, each.path);
    const [first] = meanings;
    if (!first) return each;
    for (const { to } of meanings) for (const depth of to.keys()) meant.add(keyOf(to.slice(0, depth + 1)));

    const isRespelt = first.to.at(-1) !== each.path.at(-1);
    const hint = isRespelt
      ? `Did you mean ${shownField(first.to.slice(-1))}?`
      : `It belongs at ${listed(
          meanings.map(({ to }) => shownField(to)),
          'or',
          4,
        )}`;
    const canMove = meanings.length === 1 && lacks(object, ...first.to);
    return { ...each, hint, meant: first.to, correction: canMove ? first : undefined };
  });
  return explained.filter(({ path, keyword }) => {
    if (keyword === 'maxProperties') return !crowded.has(keyOf(path));
    const isAbsence = keyword === 'required' || keyword === 'minProperties';
    return !isAbsence || !meant.has(keyOf(path));
  });
}
