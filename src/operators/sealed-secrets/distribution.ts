import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'sealed-secrets',
    imageTags: [['image', 'tag']],
    extraArguments: ['args'],
    flags: { '--skip-recreate': ['skipRecreate'] },
    crds: { inCrdsFolder: true },
  },
  images: ['sealed-secrets-controller'],
  repositories: ['bitnami/sealed-secrets', 'bitnami-labs/sealed-secrets'],
  // The chart of Bitnami's catalogue is numbered differently.
  namesakes: /charts\.bitnami\.com/,
};
