import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'sops-secrets-operator',
    imageTags: [['image', 'tag']],
    flags: { '--default-enforce-ownership': ['defaultEnforceOwnership'] },
    crds: { inCrdsFolder: true },
  },
  images: ['sops-secrets-operator'],
  repositories: ['isindir/sops-secrets-operator'],
};
