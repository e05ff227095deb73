import { manifest } from './manifests';
import { deployment, podSpec } from './secrets';

export const keyRef = (name, key = 'password', more = {}) => ({ valueFrom: { secretKeyRef: { name, key, ...more } } });

/** A Deployment that reads one key. */
export const readerOf = (name, key?, more?, fields?) =>
  deployment(podSpec({ env: [{ name: 'PASSWORD', ...keyRef(name, key, more) }] }), fields);

export const release = (values, spec = {}, chart = 'web') =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name: 'web',
    spec: { chart: { spec: { chart, sourceRef: { kind: 'HelmRepository', name: 'charts' } } }, values, ...spec },
  });

export const ingress = (tls, metadata = {}) =>
  manifest('networking.k8s.io/v1', 'Ingress', { name: 'web', metadata, spec: { tls: [tls] } });

export const issuer = (kind, name) => manifest('cert-manager.io/v1', kind, { name, spec: { selfSigned: {} } });

export const summaries = (findings) => findings.map(({ severity, file }) => `${severity} ${file}`);
