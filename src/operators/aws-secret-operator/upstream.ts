import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'mumoshu/aws-secret-operator' };
