import { manifest, externalSecret } from '../support/manifests';
import { clusterWide, fetching, generating, providers, store } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const using = (secretStoreRef) => externalSecret({ spec: { secretStoreRef } });
const restricted = (condition) => [store(providers.aws, { spec: { conditions: [condition] } }), externalSecret()];

const selecting = (name) =>
  store(providers.aws, {
    spec: { conditions: [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } }] },
  });

ruleCases('eso-store-reference', 'external-secrets', [
  ['no store', 'error fails', using(undefined)],
  ['a generator needs none', 'none', generating()],
  [
    'each item has its own',
    'none',
    externalSecret({
      spec: {
        secretStoreRef: undefined,
        dataFrom: [{ extract: { key: 'a' }, sourceRef: { storeRef: { name: 'vault' } } }],
        data: undefined,
      },
    }),
  ],
  ['no kind, and a cluster store', 'warning fails', [store(providers.aws), using({ name: 'vault' })]],
  [
    'no kind, and both kinds of store',
    'none',
    [store(providers.aws), store(providers.aws, { kind: 'SecretStore' }), using({ name: 'vault' })],
  ],
  ['no kind, and no store in the repository', 'none', using({ name: 'vault' })],
  [
    'a cluster store that is a SecretStore',
    'warning fails',
    [store(providers.aws, { kind: 'SecretStore' }), externalSecret()],
  ],
  ['conditions that leave it out', 'error fails', restricted({ namespaces: ['other'] })],
  ['conditions that list it', 'none', restricted({ namespaces: ['shop'] })],
  ['conditions that match it', 'none', restricted({ namespaceRegexes: ['^sh.*'] })],
  ['conditions by label', 'none', restricted({ namespaceSelector: { matchLabels: { a: 'b' } } })],
  ['a selector for another name', 'error fails', [selecting('billing'), fetching({})]],
  ['a namespace of a ClusterExternalSecret', 'error fails', [selecting('billing'), clusterWide(fetching({}))]],
  [
    'a PushSecret',
    'error fails',
    [
      selecting('billing'),
      manifest('external-secrets.io/v1alpha1', 'PushSecret', {
        spec: {
          secretStoreRefs: [{ kind: 'ClusterSecretStore', name: 'vault' }],
          selector: { secret: { name: 'db' } },
        },
      }),
    ],
  ],
  ['a selector for its name', 'none', [selecting('shop'), fetching({})]],
  [
    'a kind that an old schema lets through',
    'warning fails',
    fetching({}, { version: 'v1beta1', spec: { secretStoreRef: { kind: 'clusterSecretStore', name: 'vault' } } }),
    { release: '0.9.20' },
  ],
]);
