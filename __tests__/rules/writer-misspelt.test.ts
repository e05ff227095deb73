import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { certificate, consumerOf, findingsOfRule } from '../support/secrets';

const findings = findingsOfRule('writer-misspelt');
const base = {
  'certificate.yaml': certificate({ secretName: 'shop-tls' }),
  'backup.yaml': externalSecret({ name: 'shop-tls' }),
  'web.yaml': consumerOf('shop-tls'),
};
const renamed = (secretName) => ({ 'certificate.yaml': certificate({ secretName }) });

test('reports a slip in the name, although the readers still resolve', async () => {
  expect(await findings(base, renamed('sohp-tls'))).toMatchObject([
    { severity: 'warning', file: 'certificate.yaml', advice: 'Did you mean `shop-tls`?' },
  ]);
});

test.each([
  ['another name altogether', renamed('wildcard')],
  ['a name that is read', { ...renamed('shops-tls'), 'api.yaml': consumerOf('shops-tls', { name: 'api' }) }],
  ['an old name that nothing writes any more', { ...renamed('sohp-tls'), 'backup.yaml': null }],
])('leaves alone %s', async (_, changes) => {
  expect(await findings(base, changes)).toEqual([]);
});
