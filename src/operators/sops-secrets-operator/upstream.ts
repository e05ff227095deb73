import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'isindir/sops-secrets-operator',
  tagPrefix: '',
  crdPaths: ['config/crd/bases/'],
  chart: { from: 'index', path: 'docs/index.yaml' },
};
