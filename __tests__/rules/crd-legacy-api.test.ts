import { expect, test } from 'vitest';
import { crdOf, itemCrd, verdicts, version } from '../support/crds';
import { checkFiles } from '../support/repository';

const legacy = (crd) => ({ ...crd, apiVersion: 'apiextensions.k8s.io/v1beta1' });

test.each([
  ['the old form', { 'crd.yaml': legacy(itemCrd()) }, ['error refused crd.yaml']],
  ['beside the current form', { 'old.yaml': legacy(itemCrd()), 'crd.yaml': itemCrd() }, ['warning refused old.yaml']],
  ['the current form', { 'crd.yaml': itemCrd() }, []],
  ['another kind', { 'crd.yaml': legacy(crdOf('example.com', 'Widget', [version('v1')])) }, []],
])('%s', async (_, files, expected) => {
  expect(verdicts(await checkFiles(files), 'crd-legacy-api')).toEqual(expected);
});
