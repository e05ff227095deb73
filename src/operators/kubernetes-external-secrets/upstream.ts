import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'external-secrets/kubernetes-external-secrets' };
