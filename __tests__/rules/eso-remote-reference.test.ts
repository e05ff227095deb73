import { externalSecret } from '../support/manifests';
import { fetching, providers, store } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const from = (item) => externalSecret({ spec: { dataFrom: [item] } });
const storeRef = { kind: 'ClusterSecretStore', name: 'vault' };

ruleCases('eso-remote-reference', 'external-secrets', [
  ['a key that ends in a line break', 'warning fails', fetching({ key: 'prod/db\n' })],
  ['an empty key', 'warning fails', fetching({ key: '' })],
  ['a key with a space in it', 'none', fetching({ key: 'Shop database' })],
  ['a glob', 'error fails', from({ find: { name: { regexp: '*' } } })],
  ['an escape that Go lacks', 'error fails', from({ find: { name: { regexp: 'db\\Z' } } })],
  ['a pattern', 'none', from({ find: { name: { regexp: '^db\\d{1,1000}\\z' } } })],
  ['an empty find', 'warning fails', [store(providers.aws), from({ find: {} })]],
  ['an empty find that the provider takes', 'none', [store(providers.doppler('eso')), from({ find: {} })]],
  ['only a store', 'warning wrong', from({ sourceRef: { storeRef } })],
  ['a store and what to fetch', 'none', from({ sourceRef: { storeRef }, extract: { key: 'db' } })],
]);
