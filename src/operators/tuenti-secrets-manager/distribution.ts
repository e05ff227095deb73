import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  images: ['tuentitech/secrets-manager', 'tuenti/secrets-manager'],
  repositories: ['tuenti/secrets-manager'],
};
