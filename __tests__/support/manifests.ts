/** Valid manifests. Each case passes only what matters to it. */
export const manifest = (apiVersion, kind, { name = 'db', namespace = 'shop', metadata = {}, ...rest } = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace, ...metadata },
  ...rest,
});

export const externalSecret = ({ version = 'v1', spec = {}, ...rest } = {}) =>
  manifest(`external-secrets.io/${version}`, 'ExternalSecret', {
    ...rest,
    spec: {
      secretStoreRef: { name: 'vault', kind: 'ClusterSecretStore' },
      data: [{ secretKey: 'password', remoteRef: { key: 'prod/db' } }],
      ...spec,
    },
  });

export const secret = (fields = {}) => manifest('v1', 'Secret', fields);

export const helmRelease = (chart, version, values) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name: chart,
    namespace: chart,
    spec: { chart: { spec: { chart, version, sourceRef: { kind: 'HelmRepository', name: chart } } }, values },
  });

/** A config that pins one operator. */
export const pinned = (operator, release) => ({ '.secrets-preflight.yml': { operators: { [operator]: release } } });
