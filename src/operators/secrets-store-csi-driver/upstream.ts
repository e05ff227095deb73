import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'kubernetes-sigs/secrets-store-csi-driver' };
