import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = { repository: 'GoogleCloudPlatform/k8s-config-connector' };
