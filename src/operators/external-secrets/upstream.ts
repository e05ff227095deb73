import { atLeastOneOf, exactlyOneOf, has, noneOf, notBoth } from '../../catalog/constraints';
import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'external-secrets/external-secrets',
  tagPrefix: 'v',
  crdPaths: ['deploy/crds/bundle.yaml'],
  chart: { from: 'tags', tagPrefix: 'helm-chart-', directory: 'deploy/charts/external-secrets' },
  storedValues: [
    {
      fields: {
        ExternalSecret: ['spec', 'target', 'template', 'engineVersion'],
        ClusterExternalSecret: ['spec', 'externalSecretSpec', 'target', 'template', 'engineVersion'],
        PushSecret: ['spec', 'template', 'engineVersion'],
      },
      value: 'v1',
      successor: 'v2',
      failsFrom: '0.16.0',
      consequence: 'every sync fails with "unsupported template engine version", and the Secret goes stale',
      caution: 'Rewrite any function that only v1 has, such as `base64decode` or `fromJSON`.',
    },
  ],
  constraints: {
    // Stores.
    '8f61fe63ef': exactlyOneOf('secretRef', 'oidcConfig'),
    bdfb3524f9: atLeastOneOf('serviceAccountCredsSecretRef', 'tokenSecretRef'),
    af3cb618b4: noneOf('esoNamespace', 'esoStoreName', 'esoStoreKind'),
    '9b11ea484b': exactlyOneOf('auth', 'accessToken'),
    '266a1e5690': exactlyOneOf('accessToken', 'oidcConfig'),
    '958c5332ad': notBoth('caBundle', 'caProvider'),
    '9b81f7ba1e': exactlyOneOf('appRole', 'tokenSecretRef', 'userPass'),
    b06ec3e67a: exactlyOneOf('roleId', 'roleRef'),
    faa19df551: atLeastOneOf('auth', 'authRef'),
    '6d54123ada': notBoth('auth', 'authRef'),
    '6e85549b7b': {
      schema: { anyOf: [has('token'), has('username', 'password')] },
      message: 'must have `token`, or both `username` and `password`',
    },
    '4fda6a88f9': exactlyOneOf('value', 'secretRef'),
    '143ca4cb39': notBoth('vault', 'environment'),
    // `dataTo` of a PushSecret.
    '547510e127': {
      schema: { ...has('storeRef'), properties: { storeRef: atLeastOneOf('name', 'labelSelector').schema } },
      message: 'must have a `storeRef` with `name` or `labelSelector`',
    },
    '61e9b09986': {
      schema: { not: { ...has('remoteKey', 'rewrite'), properties: { rewrite: { minItems: 1 } } } },
      message: 'must not have both `remoteKey` and `rewrite`',
    },
    '78ef526639': exactlyOneOf('regexp', 'transform'),
    // Generators.
    '4790b85e9d': exactlyOneOf('projectID', 'groupID'),
  },
};
