import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'cert-manager',
    versionIsRelease: true,
    imageTags: [['image', 'tag']],
    extraArguments: ['extraArgs'],
    flags: { '--enable-certificate-owner-ref': ['enableCertificateOwnerRef'] },
    crds: {
      switches: [['crds', 'enabled'], ['installCRDs']],
      offByDefault: true,
      keep: { path: ['crds', 'keep'], releases: '>=1.15.0' },
    },
  },
  images: ['cert-manager-controller'],
  repositories: ['cert-manager/cert-manager', 'jetstack/cert-manager'],
  olmPackages: ['cert-manager'],
  olmRebuilds: ['openshift-cert-manager-operator'],
  namesakes: /bitnami/,
};
