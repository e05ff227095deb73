import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'vault-secrets-operator',
    versionIsRelease: true,
    imageTags: [['controller', 'manager', 'image', 'tag']],
    extraArguments: ['controller', 'manager', 'extraArgs'],
    crds: { inCrdsFolder: true },
  },
  images: ['vault-secrets-operator'],
  repositories: ['hashicorp/vault-secrets-operator'],
  olmPackages: ['vault-secrets-operator'],
  namesakes: /ricoberger/,
};
