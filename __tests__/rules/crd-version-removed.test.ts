import { expect, test } from 'vitest';
import { item, itemCrd, verdicts, version } from '../support/crds';
import { checkChange, findingsFor } from '../support/repository';

const rule = 'crd-version-removed';
const both = itemCrd([version('v1beta1'), version('v1')]);
const unserved = itemCrd([version('v1beta1', { served: false }), version('v1')]);
const change = (after, used) =>
  checkChange({ 'crd.yaml': both, 'db.yaml': item({}, { version: used }) }, { 'crd.yaml': after });

test.each([
  ['dropped while in use', itemCrd(), 'v1beta1', ['error refused crd.yaml']],
  ['unserved while in use', unserved, 'v1beta1', ['error refused crd.yaml']],
  ['dropped and unused', itemCrd(), 'v1', ['warning advice crd.yaml']],
  [
    'the storage version, even unused',
    itemCrd([version('v1beta1', { storage: true })]),
    'v1beta1',
    ['error refused crd.yaml'],
  ],
  ['a version added', itemCrd([version('v1beta1'), version('v1'), version('v2')]), 'v1', []],
])('%s', async (_, after, used, expected) => {
  expect(verdicts(await change(after, used), rule)).toEqual(expected);
});

test('it is tied to the manifests that it breaks', async () => {
  const report = await change(unserved, 'v1beta1');
  expect(findingsFor(report, rule)[0].related).toMatchObject([{ file: 'db.yaml', line: 1 }]);
  expect(verdicts(report, 'api-version-unserved')).toEqual(['error refused db.yaml']);
});
