import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { fetching, findingsOfRule, sealedSecret, severities } from '../support/secrets';

const found = findingsOfRule('type-needs-keys');
const typed = (type, spec, data) =>
  externalSecret({ spec: { ...spec, target: { template: { type: `kubernetes.io/${type}`, data } } } });

const patched = { annotations: { 'sealedsecrets.bitnami.com/patch': 'true' } };

test.each([
  ['a certificate without its key', typed('tls', fetching('tls.crt')), ['error']],
  [
    'registry credentials under another key',
    sealedSecret({ template: { type: 'kubernetes.io/dockerconfigjson' } }),
    ['error'],
  ],
  ['a token with no account', sealedSecret({ template: { type: 'kubernetes.io/service-account-token' } }), ['error']],
  [
    'a patch of a Secret that has the keys',
    [
      secret({ type: 'kubernetes.io/tls', metadata: patched, stringData: { 'tls.crt': '', 'tls.key': '' } }),
      sealedSecret({ template: { type: 'kubernetes.io/tls' } }),
    ],
    [],
  ],
  ['both keys', typed('tls', fetching('tls.crt', 'tls.key')), []],
  ['either key of basic-auth', typed('basic-auth', fetching('password')), []],
  ['a key from the template', typed('dockerconfigjson', {}, { '.dockerconfigjson': '{{ .password }}' }), []],
  ['keys that only the provider knows', typed('tls', { dataFrom: [{ extract: { key: 'tls' } }] }), []],
])('%s', async (_, resource, expected) => {
  expect(severities(await found({ 'db.yaml': resource }))).toEqual(expected);
});

test('a live Secret keeps a type that leaves the template', async () => {
  const before = { 'db.yaml': typed('basic-auth', fetching('password')) };
  const untyped = (key) => ({ 'db.yaml': externalSecret({ spec: fetching(key) }) });
  expect(severities(await found(before, untyped('token')))).toEqual(['error']);
  expect(await found(before, untyped('password'))).toEqual([]);
});
