import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'cert-manager/cert-manager' };
