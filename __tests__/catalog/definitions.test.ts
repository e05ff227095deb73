import { expect, test } from 'vitest';
import { catalogOf } from '../../src/catalog/catalog';
import { crdOf, item, itemCrd, shippedCrd, text, verdicts, version } from '../support/crds';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { checkChange, checkFiles, contentOf, directoryWith } from '../support/repository';

const noting = itemCrd([version('v1', { fields: { note: text() } })]);
const noted = item({ note: 'a' });
const unknownFields = async (files, options?) => verdicts(await checkFiles(files, options), 'unknown-field');
const operators = { 'onepassword-operator': '1.12.0' };

test.each([
  ['the catalog', {}, ['error refused db.yaml']],
  ['a CRD in the tree', { 'crd.yaml': noting }, []],
  ['a CRD in JSON', { 'crd.json': JSON.stringify(noting) }, []],
  [
    'a CRD among many',
    {
      'crds.yaml': [...Array.from({ length: 40 }, (_, n) => crdOf('example.com', `Kind${n}`, [version('v1')])), noting],
    },
    [],
  ],
  ['a fixture', { 'tests/crd.yaml': noting }, ['error refused db.yaml']],
])('with a release given, a custom field meets %s', async (_, files, expected) => {
  expect(await unknownFields({ ...files, 'db.yaml': noted }, { operators })).toEqual(expected);
});

test('--crds wins over the tree', async () => {
  const crds = [directoryWith({ 'crd.yaml': noting })];
  expect(await unknownFields({ 'crd.yaml': itemCrd(), 'db.yaml': noted }, { crds })).toEqual([]);
});

test('--crds that the change edits are read at the base as they were', async () => {
  const report = await checkChange(
    { 'crds/item.yaml': noting, 'db.yaml': noted },
    { 'crds/item.yaml': itemCrd() },
    { crds: ['crds'] },
  );
  expect(verdicts(report, 'unknown-field')).toEqual(['error refused db.yaml']);
});

test.each([
  ['hold no CRD', { 'notes.yaml': { a: 1 } }, 'no CRD'],
  ['do not parse', { 'crd.yaml': `${String(contentOf(noting))}  a: [\n` }, 'not valid YAML'],
])('--crds that %s are named', async (_, files, reason) => {
  const report = await checkFiles({ 'db.yaml': item() }, { crds: [directoryWith(files)] });
  expect(report.notChecked).toMatchObject([{ reason: expect.stringContaining(reason) }]);
});

test('each environment meets its own copy', async () => {
  const files = {
    'staging/crd.yaml': noting,
    'staging/db.yaml': noted,
    'production/crd.yaml': itemCrd(),
    'production/db.yaml': noted,
  };
  expect(await unknownFields(files)).toEqual(['error refused production/db.yaml']);
});

test('an operator from the config is judged by its CRD', async () => {
  const files = {
    '.secrets-preflight.yml': { customOperators: [{ id: 'safe', group: 'example.com', kinds: { Safe: {} } }] },
    'crd.yaml': crdOf('example.com', 'Safe', [version('v1')]),
    'db.yaml': manifest('example.com/v1', 'Safe', { spec: { note: 'a' } }),
  };
  expect(await unknownFields(files)).toEqual(['error refused db.yaml']);
});

test('a large CRD file that does not parse is named, and the catalog stands in', async () => {
  const report = await checkFiles({
    'crd.yaml': `${String(contentOf(noting))}${'# padding\n'.repeat(1000)}  a: [\n`,
    'db.yaml': noted,
  });
  expect(report.notChecked).toEqual([{ file: 'crd.yaml', reason: expect.stringContaining('not valid YAML') }]);
});

const crdAt = (release) => shippedCrd(catalogOf('external-secrets'), 'external-secrets.io', 'ExternalSecret', release);
const chartAt = (release, values?) => helmRelease('external-secrets', release, values);
const unserved = async (files, options?) =>
  verdicts(
    await checkFiles({ 'db.yaml': externalSecret({ version: 'v1beta1' }), ...files }, options),
    'api-version-unserved',
  );
const templated = (release) =>
  `{{- if .Values.installCRDs }}\n${contentOf(crdAt(release)).replace('served: false', 'served: {{ .Values.crds.unsafeServeV1Beta1 }}')}{{- end }}\n`;
const vendored = (release, values = {}) => ({
  'eso/Chart.yaml': { apiVersion: 'v2', name: 'external-secrets', version: release, appVersion: `v${release}` },
  'eso/values.yaml': { installCRDs: true, ...values },
  'eso/templates/crds/externalsecret.yaml': templated(release),
});

test.each([
  [
    'a stale copy beside a chart that brings its own',
    { 'eso.yaml': chartAt('0.17.0'), 'crd.yaml': crdAt('0.16.2') },
    ['warning refused db.yaml'],
  ],
  [
    'a copy that stands in for the chart',
    { 'eso.yaml': chartAt('0.17.0', { installCRDs: false }), 'crd.yaml': crdAt('0.16.2') },
    [],
  ],
  ['a newer copy', { 'eso.yaml': chartAt('0.16.2'), 'crd.yaml': crdAt('0.17.0') }, ['error refused db.yaml']],
  ['a vendored chart', vendored('2.0.0', { crds: { unsafeServeV1Beta1: false } }), ['error refused db.yaml']],
  ['a vendored chart that serves it again', vendored('2.0.0', { crds: { unsafeServeV1Beta1: true } }), []],
])('%s', async (_, files, expected) => {
  expect(await unserved(files)).toEqual(expected);
});

test("--operator replaces a vendored chart's CRDs along with its version", async () => {
  expect(await unserved(vendored('0.16.2'))).toEqual([]);
  expect(await unserved(vendored('0.16.2'), { operators: { 'external-secrets': '0.17.0' } })).toEqual([
    'error refused db.yaml',
  ]);
});

test('a Kustomize patch on the CRD counts', async () => {
  const patch = JSON.stringify([{ op: 'replace', path: '/spec/versions/0/served', value: true }]);
  const kustomization = { resources: ['crd.yaml'], patches: [{ target: { kind: 'CustomResourceDefinition' }, patch }] };
  expect(await unserved({ 'eso/crd.yaml': crdAt('0.17.0'), 'eso/kustomization.yaml': kustomization })).toEqual([]);
});
