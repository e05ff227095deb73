import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'isindir/sops-secrets-operator' };
