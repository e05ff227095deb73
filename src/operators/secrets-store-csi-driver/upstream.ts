import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'kubernetes-sigs/secrets-store-csi-driver',
  tagPrefix: 'v',
  crdPaths: ['config/crd/bases/secrets-store.csi.x-k8s.io_secretproviderclasses.yaml'],
  chart: { from: 'tags', tagPrefix: 'v', directory: 'charts/secrets-store-csi-driver' },
};
