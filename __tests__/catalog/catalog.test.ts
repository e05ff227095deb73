import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { catalogOf } from '../../src/catalog/catalog';
import { customKindsOf } from '../../src/catalog/custom-kinds';
import { builtInOperators } from '../../src/operators';

const operators = builtInOperators.filter(({ upstream }) => upstream);
const eso = catalogOf('external-secrets');
const storeAt = (release) => eso.definitionAt('external-secrets.io', 'SecretStore', release);
const providersAt = (release) =>
  storeAt(release).versions.find(({ name }) => name === 'v1').schema.properties.spec.properties.provider.properties;

test.each(operators.map((operator) => [operator.id, operator]))(
  '%s lists the kinds that its catalog has',
  (id, { kinds }) => {
    expect(kinds).toEqual(catalogOf(id).kinds);
  },
);

test('the shipped role may list every kind', () => {
  const { rules } = load(readFileSync('deploy/role.yaml', 'utf8'));
  const granted = rules.flatMap(({ apiGroups, resources }) => resources.map((name) => `${name}.${apiGroups}`));
  const needed = operators.flatMap(customKindsOf).flatMap(({ operator, group, kind }) => {
    const catalog = catalogOf(operator.id);
    return catalog.releases.flatMap((release) => catalog.definitionAt(group, kind, release) ?? []);
  });
  expect(granted).toEqual(
    expect.arrayContaining([...new Set(needed.map(({ plural, group }) => `${plural}.${group}`))]),
  );
});

test('what did not change between releases is one object', () => {
  expect(providersAt('1.3.2').alibaba).toBeDefined();
  expect(providersAt('2.0.0').alibaba).toBeUndefined();
  expect(providersAt('2.0.0').gitlab).toBe(providersAt('1.3.2').gitlab);
  expect(storeAt('0.16.1')).not.toBe(storeAt('0.17.0'));
});

test('a field has its releases, through lists and maps', () => {
  const releasesOf = (...path) => eso.releasesWithField('external-secrets.io', 'ExternalSecret', 'v1alpha1', path);
  expect(releasesOf('spec', 'dataFrom', 3, 'conversionStrategy').at(0)).toBe('0.5.0');
  expect(releasesOf('spec', 'target', 'template', 'data', 'any').at(-1)).toBe('0.15.1');
  expect(releasesOf('spec', 'constructor')).toEqual([]);
});

test.each([
  ['0.16.9', '0.16.2'],
  ['0.17.0-rc1', '0.17.0'],
  ['0.0.1', '0.1.0'],
  ['99.0.0', eso.releases.at(-1)],
])('%s is judged as %s', (release, nearest) => {
  expect(eso.nearestTo(release)).toBe(nearest);
});

test('where the CRD has no schema, the fields are those that the controller knows', () => {
  const at = (release) =>
    catalogOf('aws-secret-operator').definitionAt('mumoshu.github.io', 'AWSSecret', release).versions[0];
  expect(Object.keys(at('0.3.3').schema.properties.spec.properties)).toEqual(['stringDataFrom', 'type']);
  expect([at('0.4.0').fromController, at('0.5.0').fromController]).toEqual([true, false]);
});
