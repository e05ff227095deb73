import { expect, test } from 'vitest';
import { findingsOn, secretText } from '../support/validation';

const found = findingsOn('invalid-object');

test.each([
  ['a misspelt `kind`', secretText().replace('kind', 'Kind')],
  ['no `apiVersion`', secretText().replace('apiVersion: v1\n', '')],
  ['a lone value beside a Secret', `${secretText()}---\ntext\n`],
  ['a List of another version', 'apiVersion: v2\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret}\n'],
  ['a List in lower case', 'apiVersion: v1\nkind: list\nitems:\n- {apiVersion: v1, kind: Secret}\n'],
  ['a List in a List', 'apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: SecretList, items: []}\n'],
])('refuses %s', async (_, text) => {
  expect(await found(text)).toMatchObject([{ severity: 'error', effect: 'refused' }]);
});

test('a bare list of Secrets is an error only in final input', async () => {
  const list = '- {apiVersion: v1, kind: Secret, metadata: {name: db}}\n';
  expect(await found(list)).toMatchObject([{ severity: 'warning' }]);
  expect(await found(list, { rendered: true })).toMatchObject([{ severity: 'error' }]);
});

test.each([
  'kind: Secret\nname: db\n',
  'valuesFrom:\n- kind: Secret\n  name: db\n',
  '- op: add\n  value: {kind: Secret}\n',
])('leaves values and patches alone: %j', async (text) => expect(await found(text)).toEqual([]));

test.each([
  ['nothing', ''],
  ['only comments', '# later\n---\n'],
  ['an empty mapping', '{}\n'],
  ['a lone value', 'done\n'],
  ['an empty List', 'apiVersion: v1\nkind: List\nitems: []\n'],
  ['a List without items', 'apiVersion: v1\nkind: List\n'],
])('a file with %s is refused only in final input', async (_, text) => {
  expect(await found(text, { rendered: true })).toMatchObject([{ severity: 'error', effect: 'refused', line: 1 }]);
  expect(await found(text)).toEqual([]);
});

test('what Helm leaves of a template that is switched off is no error', async () => {
  expect(await found('---\n# Source: shop/templates/db.yaml\n', { rendered: true })).toEqual([]);
});

test('the document that SOPS makes of a trailing separator is a warning', async () => {
  const text = `${secretText()}---\nsops:\n  mac: ENC[AES256_GCM,data:YQ==,type:str]\n`;
  expect(await found(text)).toMatchObject([{ severity: 'warning' }]);
});
