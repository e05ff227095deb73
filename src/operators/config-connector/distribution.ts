import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  images: ['cnrm/operator', 'cnrm/controller'],
  repositories: ['GoogleCloudPlatform/k8s-config-connector'],
};
