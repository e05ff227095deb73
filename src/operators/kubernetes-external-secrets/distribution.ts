import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'kubernetes-external-secrets',
    versionIsRelease: true,
    imageTags: [['image', 'tag']],
    crds: { inCrdsFolder: true },
  },
  images: ['kubernetes-external-secrets'],
  repositories: ['external-secrets/kubernetes-external-secrets', 'godaddy/kubernetes-external-secrets'],
};
