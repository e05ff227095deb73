import { expect, test } from 'vitest';
import { itemCrd, text, verdicts, version } from '../support/crds';
import { checkChange } from '../support/repository';

const fields = { note: text() };
const before = itemCrd([version('v1', { fields })]);
const storingV2 = (v2, more?) =>
  itemCrd([version('v1', { fields, storage: false }), version('v2', { storage: true, ...v2 })], more);

test.each([
  ['the same fields', storingV2({ fields }), ['warning advice crd.yaml']],
  ['a field that the new version lacks', storingV2({}), ['warning wrong crd.yaml']],
  ['the same with a webhook', storingV2({}, { conversion: { strategy: 'Webhook' } }), ['warning advice crd.yaml']],
  ['a version that is only served', itemCrd([version('v1', { fields }), version('v2')]), []],
])('%s', async (_, after, expected) => {
  expect(verdicts(await checkChange({ 'crd.yaml': before }, { 'crd.yaml': after }), 'crd-storage-changed')).toEqual(
    expected,
  );
});
