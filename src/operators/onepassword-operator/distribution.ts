import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'connect',
    appVersionIsOther: true,
    onlyWith: ['operator', 'create'],
    imageTags: [['operator', 'version']],
    flags: {
      '--enable-annotations': ['operator', 'enableAnnotations'],
      '--allow-empty-values': ['operator', 'allowEmptyValues'],
    },
    crds: { inCrdsFolder: true },
  },
  images: ['onepassword-operator'],
  repositories: ['1Password/onepassword-operator'],
};
