import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { fetching, findingsOfRule, sealedSecret, severities } from '../support/secrets';

const found = findingsOfRule('type-needs-keys');
const typed = (type, spec, data) =>
  externalSecret({ spec: { ...spec, target: { template: { type: `kubernetes.io/${type}`, data } } } });

test.each([
  ['a certificate without its key', typed('tls', fetching('tls.crt')), ['error']],
  [
    'registry credentials under another key',
    sealedSecret({ template: { type: 'kubernetes.io/dockerconfigjson' } }),
    ['error'],
  ],
  ['both keys', typed('tls', fetching('tls.crt', 'tls.key')), []],
  ['either key of basic-auth', typed('basic-auth', fetching('password')), []],
  ['a key from the template', typed('dockerconfigjson', {}, { '.dockerconfigjson': '{{ .password }}' }), []],
  ['keys that only the provider knows', typed('tls', { dataFrom: [{ extract: { key: 'tls' } }] }), []],
])('%s', async (_, resource, expected) => {
  expect(severities(await found({ 'db.yaml': resource }))).toEqual(expected);
});
