import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: '1Password/onepassword-operator' };
