import { createHash } from 'node:crypto';
import { dump } from 'js-yaml';
import { externalSecret, manifest } from './manifests';

export const versionId = '3f2b8c1e-7a4d-4e0b-9c55-1d2e3f4a5b6c';

export const awsSecret = (spec) => manifest('mumoshu.github.io/v1alpha1', 'AWSSecret', { spec });
export const awsSource = (fields = {}) => ({ secretsManagerSecretRef: { secretId: 'prod/db', versionId, ...fields } });

/** What sops leaves of a value: as many bytes, and its type. */
export const encrypted = (plain, type = 'str') =>
  `ENC[AES256_GCM,data:${Buffer.from(plain).toString('base64')},iv:aXY=,tag:dGFn,type:${type}]`;

export const sopsSecret = (template, { version = 'v1alpha3', sops = {}, spec = {}, ...rest } = {}) =>
  manifest(`isindir.github.com/${version}`, 'SopsSecret', {
    ...rest,
    spec: {
      [version === 'v1alpha1' ? 'secret_templates' : 'secretTemplates']: [{ name: encrypted('db'), ...template }],
      ...spec,
    },
    sops: { encrypted_suffix: version === 'v1alpha1' ? '_templates' : 'Templates', mac: encrypted('mac'), ...sops },
  });

const secretManager = 'secretmanager.cnrm.cloud.google.com/v1beta1';
export const direct = { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' };

export const cloudSecret = (spec = {}, metadata = {}) =>
  manifest(secretManager, 'SecretManagerSecret', { metadata, spec: { replication: { automatic: true }, ...spec } });

export const cloudVersion = (spec = {}, annotations = {}) =>
  manifest(secretManager, 'SecretManagerSecretVersion', {
    metadata: { annotations },
    spec: {
      enabled: true,
      secretRef: { name: 'db' },
      secretData: { valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } },
      ...spec,
    },
  });

export const directContext = (kind, namespace = 'shop') =>
  manifest('core.cnrm.cloud.google.com/v1beta1', 'ConfigConnectorContext', {
    namespace,
    spec: { experiments: { controllerOverrides: { [`${kind}.secretmanager.cnrm.cloud.google.com`]: 'direct' } } },
  });

export const rotating = (rotationPeriod) => ({
  rotation: { rotationPeriod, nextRotationTime: '2030-01-01T00:00:00Z' },
  topics: [{ topicRef: { name: 'rotations' } }],
});

export const store = (provider, { kind = 'ClusterSecretStore', version = 'v1', spec = {}, ...rest } = {}) =>
  manifest(`external-secrets.io/${version}`, kind, {
    name: 'vault',
    metadata: kind === 'ClusterSecretStore' ? { namespace: undefined } : {},
    ...rest,
    spec: { provider, ...spec },
  });

export const providers = {
  aws: { aws: { service: 'SecretsManager', region: 'eu-west-1' } },
  parameterStore: { aws: { service: 'ParameterStore', region: 'eu-west-1' } },
  vault: (fields = {}) => ({ vault: { server: 'https://vault.example.com', ...fields } }),
  doppler: (namespace) => ({
    doppler: { auth: { secretRef: { dopplerToken: { name: 'doppler', key: 'token', namespace } } } },
  }),
  onePassword: {
    onepasswordSDK: { vault: 'shop', auth: { serviceAccountSecretRef: { name: 'op', key: 'token', namespace: 'op' } } },
  },
};

export const fetching = (remoteRef, { spec = {}, ...rest } = {}) =>
  externalSecret({
    ...rest,
    spec: { data: [{ secretKey: 'password', remoteRef: { key: 'prod/db', ...remoteRef } }], ...spec },
  });

/** An ExternalSecret that fetches `password`, with one templated key. */
export const templated = (text, { template = {}, spec = {}, ...rest } = {}) =>
  externalSecret({ ...rest, spec: { target: { template: { data: { url: text }, ...template } }, ...spec } });

export const generating = (generatorRef = {}, { spec = {}, ...rest } = {}) =>
  externalSecret({
    ...rest,
    spec: {
      secretStoreRef: undefined,
      data: undefined,
      dataFrom: [{ sourceRef: { generatorRef: { kind: 'Password', name: 'db', ...generatorRef } } }],
      ...spec,
    },
  });

export const clusterWide = ({ apiVersion, spec }) =>
  manifest(apiVersion, 'ClusterExternalSecret', {
    metadata: { namespace: undefined },
    spec: { namespaces: ['shop'], externalSecretSpec: spec },
  });

/** Laid out as kubeseal does for a 2048-bit key. */
export const sealedValue = (seed) =>
  Buffer.concat([Buffer.from([1, 0]), createHash('shake128', { outputLength: 280 }).update(seed).digest()]).toString(
    'base64',
  );

export const sealedSecret = (spec = {}, rest = {}) =>
  manifest('bitnami.com/v1alpha1', 'SealedSecret', {
    ...rest,
    spec: { encryptedData: { password: sealedValue('a') }, ...spec },
  });

export const sealedAnnotations = (...names) => ({
  annotations: Object.fromEntries(names.map((name) => [`sealedsecrets.bitnami.com/${name}`, 'true'])),
});

const providerClass = (provider, parameters, spec) =>
  manifest('secrets-store.csi.x-k8s.io/v1', 'SecretProviderClass', { spec: { provider, parameters, ...spec } });
const yamlOf = (value) => (typeof value === 'string' ? value : dump(value, { skipInvalid: true }));

/** A SecretProviderClass for each provider, from its objects or their text. */
export const csi = {
  aws: (objects, parameters = {}, spec = {}) => providerClass('aws', { objects: yamlOf(objects), ...parameters }, spec),
  azure: (objects, parameters = {}, spec = {}) =>
    providerClass(
      'azure',
      {
        keyvaultName: 'shop',
        tenantID: 'tenant',
        objects: yamlOf(Array.isArray(objects) ? { array: objects.map(yamlOf) } : objects),
        ...parameters,
      },
      spec,
    ),
  gcp: (secrets, parameters = {}, spec = {}) => providerClass('gcp', { secrets: yamlOf(secrets), ...parameters }, spec),
  vault: (objects, parameters = {}, spec = {}) =>
    providerClass('vault', { roleName: 'shop', objects: yamlOf(objects), ...parameters }, spec),
};

export const mounted = {
  aws: (fields = {}) => ({ objectName: 'prod/db', objectType: 'secretsmanager', ...fields }),
  azure: (fields = {}) => ({ objectName: 'db', objectType: 'secret', ...fields }),
  gcp: (version) => ({ resourceName: `projects/shop/secrets/db${version}`, path: 'db' }),
  vault: (fields = {}) => ({ objectName: 'db', secretPath: 'secret/data/db', secretKey: 'password', ...fields }),
};

export const vaultSecret = (spec = {}) =>
  manifest('secrets.hashicorp.com/v1beta1', 'VaultStaticSecret', {
    spec: { type: 'kv-v2', mount: 'secret', path: 'db', destination: { name: 'db', create: true }, ...spec },
  });

export const legacyExternalSecret = (backendType, item = {}, spec = {}) =>
  manifest('kubernetes-client.io/v1', 'ExternalSecret', {
    spec: { backendType, data: [{ key: 'prod/db', name: 'password', ...item }], ...spec },
  });

export const secretDefinition = (source = {}, metadata = {}) =>
  manifest('secrets-manager.tuenti.io/v1alpha1', 'SecretDefinition', {
    metadata,
    spec: { name: 'db', keysMap: { password: { path: 'secret/data/db', key: 'password', ...source } } },
  });
