import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'secrets-store-csi-driver',
    versionIsRelease: true,
    imageTags: [['linux', 'image', 'tag']],
    flags: { '--enable-secret-rotation': ['enableSecretRotation'] },
    crds: { inCrdsFolder: true },
  },
  parentCharts: ['csi-secrets-store-provider-azure', 'secrets-store-csi-driver-provider-aws'],
  images: ['csi-secrets-store/driver', 'secrets-store/driver', 'secrets-store-csi-driver'],
  repositories: ['kubernetes-sigs/secrets-store-csi-driver'],
};
