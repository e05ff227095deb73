import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: '1Password/onepassword-operator',
  tagPrefix: 'v',
  crdPaths: ['config/crd/bases/'],
  chart: {
    from: 'tags',
    repository: '1Password/connect-helm-charts',
    tagPrefix: 'connect-',
    directory: 'charts/connect',
    releaseValue: ['operator', 'version'],
  },
};
