import { manifest } from './manifests';
import { awsSecret, awsSource, encrypted, sealedSecret, sealedValue, sopsSecret, store } from './operator-manifests';

export const clusterStore = store({ aws: { service: 'SecretsManager', region: 'eu-west-1' } }, { name: 'main' });

export const definition = (spec = {}, metadata = {}) =>
  manifest('secrets-manager.tuenti.io/v1alpha1', 'SecretDefinition', {
    metadata,
    spec: { name: 'db', keysMap: { password: { path: 'secret/data/db', key: 'password' } }, ...spec },
  });

export const encryptedSecret = (fields = {}) =>
  manifest('v1', 'Secret', {
    stringData: { password: encrypted('example') },
    sops: { encrypted_regex: '^(data|stringData)$', version: '3.13.1' },
    ...fields,
  });

/** By the name that `--from` takes: a resource for the Secret `shop/db`, and a merge patch that gives it other values. */
export const oldResources = {
  'aws-secret-operator': {
    resource: awsSecret({ stringDataFrom: awsSource() }),
    patch: { stringDataFrom: awsSource({ versionId: '99999999-7a4d-4e0b-9c55-1d2e3f4a5b6c' }) },
  },
  'tuenti-secrets-manager': {
    resource: definition(),
    patch: { keysMap: { password: { path: 'secret/data/prod' }, user: { path: 'secret/data/prod', key: 'user' } } },
  },
  'kubernetes-external-secrets': {
    resource: manifest('kubernetes-client.io/v1', 'ExternalSecret', {
      spec: { backendType: 'secretsManager', region: 'eu-west-1', data: [{ name: 'password', key: 'db' }] },
    }),
    patch: { region: 'us-east-1', data: [{ name: 'password', key: 'prod/db' }] },
  },
  'sealed-secrets': { resource: sealedSecret(), patch: { encryptedData: { password: sealedValue('prod') } } },
  sops: { resource: encryptedSecret() },
  'sops-secrets-operator': { resource: sopsSecret({ name: 'db', stringData: { password: encrypted('example') } }) },
};
