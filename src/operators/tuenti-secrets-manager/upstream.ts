import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'tuenti/secrets-manager',
  tagPrefix: 'v',
  crdPaths: ['config/crd/bases/'],
};
