import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'hashicorp/vault-secrets-operator' };
