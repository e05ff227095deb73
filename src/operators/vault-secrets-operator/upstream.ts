import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'hashicorp/vault-secrets-operator',
  tagPrefix: 'v',
  crdPaths: ['chart/crds/'],
  chart: { from: 'release' },
};
