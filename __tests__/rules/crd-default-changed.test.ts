import { expect, test } from 'vitest';
import { item, itemCrd, text, verdicts, version } from '../support/crds';
import { checkChange } from '../support/repository';

const defaulting = (value) => itemCrd([version('v1', { fields: { mode: text({ default: value }) } })]);

test.each([
  ['changed, and relied on', 'b', {}, ['warning wrong crd.yaml']],
  ['removed, and relied on', undefined, {}, ['warning wrong crd.yaml']],
  ['changed, but set everywhere', 'b', { mode: 'a' }, ['notice advice crd.yaml']],
  ['the same', 'a', {}, []],
])('%s', async (_, value, spec, expected) => {
  const report = await checkChange(
    { 'crd.yaml': defaulting('a'), 'db.yaml': item(spec) },
    { 'crd.yaml': defaulting(value) },
  );
  expect(verdicts(report, 'crd-default-changed')).toEqual(expected);
});

test('prints a default that reads like a name, and none that could be a password', async () => {
  const report = await checkChange(
    { 'crd.yaml': defaulting('q7Zt4Lm9Xw2k'), 'db.yaml': item({}) },
    { 'crd.yaml': defaulting('24h') },
  );
  expect(JSON.stringify(report)).toContain('now defaults to `24h`, not `…`');
  expect(JSON.stringify(report)).not.toContain('q7Zt4Lm9Xw2k');
});
