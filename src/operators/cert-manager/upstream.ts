import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'cert-manager/cert-manager',
  tagPrefix: 'v',
  crdPaths: ['deploy/crds/cert-manager.io_certificates.yaml', 'deploy/crds/crd-certificates.yaml'],
  chart: { from: 'release' },
};
