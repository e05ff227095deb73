import { fixFiles } from './fixing';
import { manifest } from './manifests';
import { checkChange, checkFiles, findingsFor } from './repository';

/** One rule's findings, for files or for a change to them. */
export const findingsOfRule =
  (rule) =>
  async (files, changes, options = {}) =>
    findingsFor(await (changes ? checkChange(files, changes, options) : checkFiles(files, options)), rule);

export const severities = (findings) => findings.map(({ severity }) => severity);

export const config = (content) => ({ '.secrets-preflight.yml': content });

export const podSpec = (container = {}, spec = {}) => ({ containers: [{ name: 'web', ...container }], ...spec });

export const deployment = (spec, fields = {}) =>
  manifest('apps/v1', 'Deployment', { name: 'web', ...fields, spec: { template: { spec } } });

/** A Deployment that takes its environment from a Secret. */
export const consumerOf = (name, fields) => deployment(podSpec({ envFrom: [{ secretRef: { name } }] }), fields);

export const kustomization = (resources, fields = {}) => ({
  apiVersion: 'kustomize.config.k8s.io/v1beta1',
  kind: 'Kustomization',
  resources,
  ...fields,
});

export const application = (path, { name = path, automated } = {}) =>
  manifest('argoproj.io/v1alpha1', 'Application', {
    name,
    namespace: 'argocd',
    spec: {
      source: { repoURL: 'https://git.example/platform.git', path },
      destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
      syncPolicy: { automated },
    },
  });

export const certificate = (spec = {}, fields = {}) =>
  manifest('cert-manager.io/v1', 'Certificate', {
    ...fields,
    spec: { secretName: 'db', dnsNames: ['shop.example'], issuerRef: { name: 'ca' }, ...spec },
  });

export const secretDefinition = (fields = {}) =>
  manifest('secrets-manager.tuenti.io/v1alpha1', 'SecretDefinition', {
    ...fields,
    spec: { name: 'db', keysMap: { password: { path: 'secret/db', key: 'password' } } },
  });

export const sealedSecret = (spec = {}) =>
  manifest('bitnami.com/v1alpha1', 'SealedSecret', { spec: { encryptedData: { password: 'AgBy' }, ...spec } });

export const vaultSecret = (destination, spec = {}) =>
  manifest('secrets.hashicorp.com/v1beta1', 'VaultStaticSecret', {
    spec: { mount: 'kv', path: 'db', type: 'kv-v2', destination: { name: 'db', ...destination }, ...spec },
  });

export const sopsSecret = (...secretTemplates) =>
  manifest('isindir.github.com/v1alpha3', 'SopsSecret', { name: 'all', spec: { secretTemplates } });

export const cloudSecret = (spec = {}, fields = {}) =>
  manifest('secretmanager.cnrm.cloud.google.com/v1beta1', 'SecretManagerSecret', {
    ...fields,
    spec: { replication: { automatic: true }, ...spec },
  });

export const cloudVersion = (spec = {}, fields = {}) =>
  manifest('secretmanager.cnrm.cloud.google.com/v1beta1', 'SecretManagerSecretVersion', {
    ...fields,
    spec: { secretRef: { name: 'db' }, ...spec },
  });

export const providerClass = () =>
  manifest('secrets-store.csi.x-k8s.io/v1', 'SecretProviderClass', {
    name: 'vault',
    spec: { secretObjects: [{ secretName: 'db', type: 'Opaque', data: [{ objectName: 'db', key: 'password' }] }] },
  });

export const csiVolume = { name: 'secrets', csi: { volumeAttributes: { secretProviderClass: 'vault' } } };

export const fetching = (...keys) => ({
  data: keys.map((secretKey) => ({ secretKey, remoteRef: { key: 'prod/db' } })),
});

export const generated = {
  data: undefined,
  dataFrom: [
    {
      sourceRef: {
        generatorRef: { apiVersion: 'generators.external-secrets.io/v1alpha1', kind: 'Password', name: 'random' },
      },
    },
  ],
};

export const chart = (templates) => ({
  'chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
  ...Object.fromEntries(Object.entries(templates).map(([name, text]) => [`chart/templates/${name}`, text])),
});

/** One file's only document, after the fixes. */
export const fixedFile = async (files, path, request = {}) => (await fixFiles(files, request)).values(path)[0];
