import { expect, test } from 'vitest';
import { catalogOf } from '../../src/catalog/catalog';
import { item, itemCrd, object, shippedCrd, text, verdicts, version } from '../support/crds';
import { externalSecret } from '../support/manifests';
import { checkChange, findingsFor } from '../support/repository';

const rule = 'crd-schema-narrowed';
const crdWith = (field, spec?) => itemCrd([version('v1', { fields: field ? { x: field } : {}, spec })]);
const change = (before, after, x) => checkChange({ 'crd.yaml': before, 'db.yaml': item({ x }) }, { 'crd.yaml': after });
const list = (items, more = {}) => ({ type: 'array', items, ...more });
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

test.each([
  ['a removed field', text(), undefined, 'a', undefined],
  ['another type', text(), { type: 'integer' }, 'a', undefined],
  ['integers only', { type: 'number' }, { type: 'integer' }, 1.5, 1],
  ['a shorter enum', text({ enum: ['a', 'b'] }), text({ enum: ['b'] }), 'a', 'b'],
  ['a new enum', text(), text({ enum: ['b'] }), 'a', 'b'],
  ['a higher minimum', { type: 'integer', minimum: 0 }, { type: 'integer', minimum: 5 }, 1, 5],
  ['a lower maximum length', text({ maxLength: 9 }), text({ maxLength: 2 }), 'abc', 'ab'],
  ['a pattern', text(), text({ pattern: '^b' }), 'a', 'b'],
  [
    'a field required in list items',
    list(object({ k: text() })),
    list(object({ k: text() }, { required: ['k'] })),
    [{}],
    [{ k: 'a' }],
  ],
  ['a list that becomes a set', list(text()), list(text(), { 'x-kubernetes-list-type': 'set' }), ['a', 'a'], ['a']],
  ['an object that is closed', open, { type: 'object' }, { k: 1 }, {}],
  [
    'map values',
    { type: 'object', additionalProperties: text() },
    { type: 'object', additionalProperties: text({ minLength: 1 }) },
    { k: '' },
    { k: 'a' },
  ],
  ['a CEL rule', text(), text({ 'x-kubernetes-validations': [{ rule: "self != 'a'" }] }), 'a', 'b'],
])('%s is an error only with a manifest that it breaks', async (_, before, after, breaking, harmless) => {
  const report = await change(crdWith(before), crdWith(after), breaking);
  expect(verdicts(report, rule)).toEqual(['error refused crd.yaml']);
  expect(findingsFor(report, rule)[0].related).toMatchObject([{ file: 'db.yaml' }]);
  expect(verdicts(await change(crdWith(before), crdWith(after), harmless), rule)).toEqual(['warning advice crd.yaml']);
});

test.each([
  ['a new optional field', crdWith(undefined), crdWith(text())],
  ['a longer enum', crdWith(text({ enum: ['a'] })), crdWith(text({ enum: ['a', 'b'] }))],
  ['a wider type', crdWith({ type: 'integer' }), crdWith({ 'x-kubernetes-int-or-string': true })],
  ['a required field with a default', crdWith(text()), crdWith(text({ default: 'a' }), { required: ['x'] })],
  ['a description', crdWith(text()), crdWith(text({ description: 'A note.' }))],
])('%s narrows nothing', async (_, before, after) => {
  expect(verdicts(await change(before, after, undefined), rule)).toEqual([]);
});

test('many harmless changes are one finding', async () => {
  const fields = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}`, text()]));
  const report = await change(itemCrd([version('v1', { fields })]), itemCrd(), undefined);
  expect(findingsFor(report, rule)).toMatchObject([{ message: expect.stringContaining('30 new restrictions') }]);
});

test('a bump that refreshes vendored CRDs says nothing of them', async () => {
  const vendored = (release) => ({
    'eso/Chart.yaml': {
      apiVersion: 'v2',
      name: 'eso',
      version: '1.0.0',
      dependencies: [{ name: 'external-secrets', version: release, repository: 'https://charts.external-secrets.io' }],
    },
    'eso/rendered/crd.yaml': shippedCrd(
      catalogOf('external-secrets'),
      'external-secrets.io',
      'ExternalSecret',
      release,
    ),
  });
  const report = await checkChange(
    { ...vendored('0.9.13'), 'db.yaml': externalSecret({ version: 'v1beta1' }) },
    vendored('0.16.2'),
  );
  expect(report.findings.filter((finding) => finding.rule.startsWith('crd-'))).toEqual([]);
});
