import { expect, test } from 'vitest';
import { item, itemCrd, verdicts } from '../support/crds';
import { helmRelease } from '../support/manifests';
import { checkChange } from '../support/repository';

const base = { 'crd.yaml': itemCrd(), 'db.yaml': item() };
const gone = { 'crd.yaml': null };
const kept = itemCrd(undefined, { metadata: { annotations: { 'helm.sh/resource-policy': 'keep' } } });
const chart = helmRelease('connect', '2.4.1', { operator: { create: true } });
const listing = (...resources) => ({ 'kustomization.yaml': { resources } });

test.each([
  ['while a manifest needs it', base, gone, ['error deleted crd.yaml']],
  ['with its manifests', base, { ...gone, 'db.yaml': null }, ['warning deleted crd.yaml']],
  [
    'taken off its kustomization',
    { ...base, ...listing('crd.yaml', 'db.yaml') },
    listing('db.yaml'),
    ['error deleted crd.yaml'],
  ],
  ['handed to a chart', base, { ...gone, 'chart.yaml': chart }, ['warning deleted crd.yaml']],
  ['annotated to stay', { ...base, 'crd.yaml': kept }, gone, ['warning advice crd.yaml']],
  ['moved', base, { ...gone, 'crds/item.yaml': itemCrd() }, []],
  ['one of two copies', { ...base, 'copy.yaml': itemCrd() }, gone, []],
  ['a fixture', { 'tests/crd.yaml': itemCrd(), 'db.yaml': item() }, { 'tests/crd.yaml': null }, []],
])('%s', async (_, before, changes, expected) => {
  expect(verdicts(await checkChange(before, changes), 'crd-deleted')).toEqual(expected);
});
