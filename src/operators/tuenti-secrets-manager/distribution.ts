import type { Distribution } from '../../context/distribution';

export const distribution: Distribution = {
  images: ['tuentitech/secrets-manager', 'tuenti/secrets-manager'],
  repositories: ['tuenti/secrets-manager'],
};
