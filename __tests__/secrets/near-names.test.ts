import { expect, test } from 'vitest';
import { isSlipOf, secretMeantBy } from '../../src/secrets/near-names';
import { graphOf } from '../support/graph';
import { externalSecret } from '../support/manifests';
import { readerOf } from '../support/readers';
import { certificate, consumerOf, fetching } from '../support/secrets';
import { readersOf } from './support';

test.each([
  ['shop-db', 'shop-bd', true],
  ['shop-db', 'shops-db', true],
  ['shop-db', 'shop_db', true],
  ['shop-db', 'shoppe-db', false],
  ['db', 'bd', false],
  ['cache-a', 'cache-b', false],
  ['redis1', 'redis2', false],
])('whether %s is a slip of %s is %s', (name, other, expected) => expect(isSlipOf(name, other)).toBe(expected));

async function meant(files, { reader = readerOf('shop-db', 'password'), isNew = false, counts = true } = {}) {
  const graph = await graphOf({ 'apps/shop/web.yaml': reader, ...files });
  const search = { name: 'shop-db', isNew, counts: () => counts };
  const found = secretMeantBy(readersOf(graph, 'shop-db')[0], search, graph);
  return found && `${found.because} ${found.node.name}`;
}

const named = (name, key = 'password', fields = {}) => externalSecret({ name, spec: fetching(key), ...fields });
const beside = (...objects) => ({ 'apps/shop/secret.yaml': objects });
const far = (...objects) => ({ 'infra/vault/secret.yaml': objects });
const whole = { reader: consumerOf('shop-db') };

test.each([
  ['a slip', beside(named('shop-bd')), 'slip shop-bd'],
  ['a slip that does not count', beside(named('shop-bd')), undefined, { counts: false }],
  ['a slip in another namespace', beside(named('shop-bd', 'password', { namespace: 'blog' })), undefined],
  ['the name of its writer', far(externalSecret({ name: 'shop-db', spec: { target: { name: 'pg' } } })), 'label pg'],
  ['the same words and the key', beside(named('shop-db-secret')), 'key shop-db-secret'],
  ['the same words without the key', beside(named('shop-db-secret', 'token')), undefined],
  ['the same words far away', far(named('shop-db-secret')), 'unread shop-db-secret'],
  ['those, and another reader', far(named('shop-db-secret'), consumerOf('shop-db-secret', { name: 'x' })), undefined],
  ['more words far away', far(named('shop-db-admin')), 'unread shop-db-admin'],
  ['one shared word far away', far(named('shop-mail')), undefined],
  ['the key, beside the reader', beside(named('postgres')), 'unread postgres'],
  ['nothing but its folder', beside(named('postgres')), undefined, whole],
  ['nothing but its folder, for a new name', beside(named('postgres')), 'unread postgres', { ...whole, isNew: true }],
  ['a certificate with the same words', beside(certificate({ secretName: 'shop-db-tls' })), undefined, whole],
  ['two that fit', beside(named('postgres'), named('shop-postgres')), 'unread shop-postgres'],
])('the Secret that is meant, given %s', async (_, files, expected, options) => {
  expect(await meant(files, options)).toBe(expected);
});
