import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../catalog/catalog';
import type { Release } from '../../catalog/releases';
import { cached } from '../../util/collections';
import type { KindDefinition, Schema } from '../../schema/definition';

const matches = new WeakMap<KindDefinition, readonly Release[]>();

/** The releases whose own CRD this is a copy of, oldest first. None for a CRD that someone wrote or changed. */
export const releasesShipping = (definition: KindDefinition, catalog: Catalog): readonly Release[] =>
  cached(matches, definition, () => {
    const verdicts = new Map<KindDefinition, boolean>();
    return catalog.releases.filter((release) => {
      const shipped = catalog.definitionAt(definition.group, definition.kind, release);
      return shipped && cached(verdicts, shipped, () => isSameCrd(definition, shipped));
    });
  });

const outlineOf = ({ versions }: KindDefinition): string =>
  versions.map(({ name, served, storage }) => `${name} ${served} ${storage}`).join();

const isSameCrd = (a: KindDefinition, b: KindDefinition): boolean =>
  outlineOf(a) === outlineOf(b) &&
  b.versions.every(
    (version, index) => version.fromController || isSameSchema(a.versions[index]?.schema, version.schema),
  );

/** CEL is left out, since the catalog holds it in other terms. */
function isSameSchema(a: Schema | boolean | undefined, b: Schema | boolean | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  const [these, those] = [a.properties ?? {}, b.properties ?? {}];
  const names = Object.keys(these);
  return (
    names.length === Object.keys(those).length &&
    isDeepStrictEqual(ownKeywordsOf(a), ownKeywordsOf(b)) &&
    isSameSchema(a.items, b.items) &&
    isSameSchema(a.additionalProperties, b.additionalProperties) &&
    names.every((name) => isSameSchema(these[name], those[name]))
  );
}

const ownKeywordsOf = (schema: Schema): Schema => ({
  ...schema,
  required: schema.required?.toSorted(),
  properties: undefined,
  items: undefined,
  additionalProperties: undefined,
  constraints: undefined,
  'x-kubernetes-validations': undefined,
});
