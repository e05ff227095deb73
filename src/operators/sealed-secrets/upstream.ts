import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'bitnami/sealed-secrets' };
