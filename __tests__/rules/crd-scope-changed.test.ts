import { expect, test } from 'vitest';
import { itemCrd, verdicts } from '../support/crds';
import { checkChange } from '../support/repository';

const clusterWide = itemCrd(undefined, { scope: 'Cluster' });

test.each([
  ['in place', { 'crd.yaml': clusterWide }, ['error refused crd.yaml']],
  ['while the file moves', { 'crd.yaml': null, 'crds/item.yaml': clusterWide }, ['error refused crds/item.yaml']],
  ['a move alone', { 'crd.yaml': null, 'crds/item.yaml': itemCrd() }, []],
])('%s', async (_, changes, expected) => {
  expect(verdicts(await checkChange({ 'crd.yaml': itemCrd() }, changes), 'crd-scope-changed')).toEqual(expected);
});
