import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'external-secrets/kubernetes-external-secrets',
  tagPrefix: '',
  crdPaths: ['charts/kubernetes-external-secrets/crds/'],
  chart: { from: 'tags', tagPrefix: '', directory: 'charts/kubernetes-external-secrets' },
};
