import { providers, store } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const namespaced = { kind: 'SecretStore' };
const withToken = (namespace) =>
  providers.vault({ auth: { tokenSecretRef: { name: 'vault', key: 'token', namespace } } });
const matching = (pattern) => store(providers.aws, { spec: { conditions: [{ namespaceRegexes: [pattern] }] } });

const foreignCa = store(
  providers.vault({ caProvider: { type: 'ConfigMap', name: 'ca', key: 'ca', namespace: 'billing' } }),
  { kind: 'SecretStore' },
);

ruleCases('eso-store-webhook', 'external-secrets', [
  ['a cluster store without a namespace', 'error fails', store(providers.doppler())],
  ['a cluster store with one', 'none', store(providers.doppler('eso'))],
  ['a provider that needs none', 'none', store(withToken())],
  [
    'a caProvider without one',
    'error fails',
    store(providers.vault({ caProvider: { type: 'ConfigMap', name: 'ca', key: 'ca.crt' } })),
  ],
  ['a store that reaches into another namespace', 'error fails', store(withToken('vault'), namespaced)],
  ['a store that names its own', 'none', store(withToken('shop'), namespaced)],
  [
    'its own before 0.9.20',
    'error fails',
    store(withToken('shop'), { ...namespaced, version: 'v1beta1' }),
    { release: '0.9.19' },
  ],
  ['a namespace of Vault itself', 'none', store(providers.vault({ namespace: 'team' }), namespaced)],
  ['a glob', 'error fails', matching('*-prod')],
  ['a look-ahead', 'error fails', matching('^(?!kube-)')],
  ['a pattern with Go flags', 'none', matching('(?i)^(?P<team>[[:alpha:]]+)-prod$')],
  [
    'Scaleway without a namespace',
    'error fails',
    store({
      scaleway: {
        region: 'a',
        projectId: 'a',
        accessKey: { value: '${A}' },
        secretKey: { secretRef: { name: 'a', key: 'a' } },
      },
    }),
  ],
  ['a CA in another namespace from 2.4.0', 'error fails', foreignCa, { release: '2.4.0' }],
  ['a CA in another namespace before', 'warning fails', foreignCa, { release: '2.3.0' }],
]);
