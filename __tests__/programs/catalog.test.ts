import { existsSync } from 'node:fs';
import { evaluate } from '@marcbachmann/cel-js';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { openArchive } from '../../scripts/catalog/archive';
import { digestOf } from '../../scripts/catalog/read-release';
import { catalogOf } from '../../src/catalog/catalog';
import { builtInOperators } from '../../src/operators';

const archives = '../shared/upstream';
const operators = builtInOperators.filter(({ upstream }) => upstream);

// This reading of a CRD shares no code with the generator's: it drops what cannot affect a verdict and keeps all else.
const inert = ['description', 'example', 'x-kubernetes-map-type'];
const rulesOf = (schema) =>
  (schema['x-kubernetes-validations'] ?? []).map(({ rule }) => rule).filter((rule) => rule !== 'self == oldSelf');
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function essenceOf(schema, statementOf) {
  if (typeof schema !== 'object') return schema;
  const within = (child) => essenceOf(child, statementOf);
  const essence = { ...schema, required: schema.required?.toSorted(), 'x-kubernetes-validations': undefined };
  for (const keyword of inert) delete essence[keyword];
  if (essence['x-kubernetes-list-type'] === 'atomic') delete essence['x-kubernetes-list-type'];
  essence.properties = Object.keys(schema.properties ?? {}).length
    ? mapValues(schema.properties, (field) => within(field ?? {}))
    : undefined;
  for (const keyword of ['items', 'additionalProperties', 'not']) essence[keyword] = within(schema[keyword]);
  for (const keyword of ['allOf', 'anyOf', 'oneOf']) essence[keyword] = schema[keyword]?.map(within);
  if (rulesOf(schema).length) essence.constraints = rulesOf(schema).map((rule) => statementOf(rule, schema));
  return essence;
}

function upstreamView({ apiVersion, spec }, statementOf) {
  const versions = spec.versions ?? [{ name: spec.version, served: true, storage: true }];
  const entries = versions.map(({ name, served, storage, deprecated = false, schema, subresources }) => [
    name,
    {
      served,
      storage,
      deprecated,
      hasStatusSubresource: Boolean((subresources ?? spec.subresources)?.status),
      keepsUnknownFields: spec.preserveUnknownFields ?? apiVersion.endsWith('v1beta1'),
      schema: essenceOf((schema ?? spec.validation)?.openAPIV3Schema, statementOf),
    },
  ]);
  return { plural: spec.names.plural, namespaced: spec.scope !== 'Cluster', versions: Object.fromEntries(entries) };
}

function catalogView({ plural, namespaced, versions }) {
  const entries = versions.map(({ name, fromController, schema, ...flags }) => [
    name,
    { ...flags, schema: fromController ? undefined : essenceOf(schema) },
  ]);
  return { plural, namespaced, versions: Object.fromEntries(entries) };
}

/** The oldest cert-manager charts wrap the CRD in template actions, with a ThirdPartyResource after an `else`. */
const plain = (text) =>
  text.startsWith('{{')
    ? text
        .split('{{ else')[0]
        .split('\n')
        .filter((line) => !line.includes('{{'))
        .join('\n')
    : text;

/** Objects with any choice of the fields that a rule names, and of theirs. */
function objectsFor(schema, rule) {
  if (schema?.type === 'array') return fc.array(fc.constant({}), { maxLength: 2 });
  if (schema?.type !== 'object') return fc.constantFrom('', 'a');
  const words = [...new Set(rule.match(/\w+/g))];
  const names = schema.properties
    ? words.filter((word) => word in schema.properties)
    : schema.additionalProperties
      ? words
      : [];
  const fields = names.map((name) => [name, objectsFor(schema.properties?.[name], rule)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: [], noNullPrototype: true });
}

describe.skipIf(!existsSync(archives))('the catalog', () => {
  const celRules = new Map();

  test.each(operators.map((operator) => [operator.id, operator]))(
    'equals upstream in every release of %s',
    (id, { kinds, upstream }) => {
      const [archive, catalog] = [openArchive(`${archives}/${id}`), catalogOf(id)];
      const statementOf = (rule, schema) => {
        const statement = upstream.constraints[digestOf(rule)];
        celRules.set(rule, { schema, statement });
        return statement;
      };
      expect(catalog.releases).toEqual(expect.arrayContaining(archive.releases));
      expect(catalog.charts).toMatchObject(archive.charts);

      for (const release of archive.releases) {
        const crds = archive
          .crdFilesOf(release)
          .flatMap((text) => loadAll(plain(text), { json: true }))
          .filter(Boolean);
        if (!crds.length && upstream.unpublished) continue;
        for (const [group, kind] of Object.entries(kinds).flatMap(([group, names]) =>
          names.map((name) => [group, name]),
        )) {
          const crd = crds.find(({ spec }) => spec.group === group && spec.names.kind === kind);
          const definition = catalog.definitionAt(group, kind, release);
          expect(definition && catalogView(definition), `${kind} ${release}`).toEqual(
            crd && upstreamView(crd, statementOf),
          );
        }
      }
    },
  );

  test('states each CEL rule so that it agrees with the rule on generated objects', () => {
    expect(celRules.size).toBe(operators.flatMap(({ upstream }) => Object.keys(upstream.constraints ?? {})).length);
    for (const [rule, { schema, statement }] of celRules) {
      const fits = new Ajv({ strict: false }).compile(statement.schema);
      const objects = fc.sample(objectsFor(schema, rule), { seed: 1, numRuns: 500 });
      const verdicts = objects.map((self) => evaluate(rule, { self }));
      expect(
        objects.map((self) => fits(self)),
        rule,
      ).toEqual(verdicts);
      expect(new Set(verdicts), rule).toEqual(new Set([true, false]));
    }
  });
});
