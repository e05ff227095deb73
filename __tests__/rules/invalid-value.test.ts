import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { findingsOn, onRelease, secretText } from '../support/validation';

const found = findingsOn('invalid-value');

test.each([
  ['stringData: {a: 5432109}', 'must be a string', 'safe'],
  ['immutable: "true"', 'must be true or false', 'safe'],
  ['data: {a: hunter2}', 'is not base64', null],
  ['stringData: {"hunter2 x": b}', 'is not a valid key', null],
  ['type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}', 'must be a JSON object', null],
])('%j is refused without being quoted', async (body, words, fix) => {
  const findings = await found(secretText(body));
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining(words), fix }]);
  expect(JSON.stringify(findings)).not.toMatch(/hunter2|5432109/);
});

test('takes wrapped base64, and null outside a List', async () => {
  expect(await found(secretText('data:\n  a: |\n    YW\n    I=\n  b:\n'), { rendered: true })).toEqual([]);
  const list = { apiVersion: 'v1', kind: 'List', items: [secret({ data: { b: null } })] };
  expect(await found(list, { rendered: true })).toHaveLength(1);
});

test('a Secret holds one mebibyte', async () => {
  const sized = (bytes) => secret({ data: { a: 'YQ==' }, stringData: { b: 'x'.repeat(bytes - 1) } });
  expect(await found(sized(2 ** 20))).toEqual([]);
  expect(await found(sized(2 ** 20 + 1))).toHaveLength(1);
});

test('gives the nearest choice, or the release that added it', async () => {
  const policy = (creationPolicy) =>
    found(externalSecret({ spec: { target: { creationPolicy } } }), onRelease('0.17.0'));
  expect(await policy('owner')).toMatchObject([{ advice: 'Did you mean `Owner`?', fix: 'safe' }]);
  expect(await policy('CreateOrMerge')).toMatchObject([
    { message: expect.stringMatching(/added in .*you run 0.17.0/), fix: null },
  ]);
});
