import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  chart: {
    name: 'external-secrets',
    versionIsRelease: true,
    imageTags: [['image', 'tag']],
    extraArguments: ['extraArgs'],
    crds: {
      switches: [['installCRDs']],
      kindSwitches: {
        ClusterExternalSecret: ['crds', 'createClusterExternalSecret'],
        ClusterGenerator: ['crds', 'createClusterGenerator'],
        ClusterPushSecret: ['crds', 'createClusterPushSecret'],
        ClusterSecretStore: ['crds', 'createClusterSecretStore'],
        PushSecret: ['crds', 'createPushSecret'],
      },
      annotations: ['crds', 'annotations'],
      versionSwitches: [
        {
          path: ['crds', 'unsafeServeV1Beta1'],
          releases: '>=1.3.1',
          apiVersion: 'external-secrets.io/v1beta1',
          serves: true,
        },
        {
          path: ['crds', 'conversion', 'enabled'],
          releases: '>=0.14.2 <0.16.0',
          apiVersion: 'external-secrets.io/v1alpha1',
          serves: false,
        },
      ],
    },
  },
  images: ['external-secrets'],
  largeCrds: {
    releases: '>=0.19.0',
    names: ['secretstores.external-secrets.io', 'clustersecretstores.external-secrets.io'],
  },
  helperCommands: ['webhook', 'certcontroller'],
  repositories: ['external-secrets/external-secrets'],
  olmPackages: ['external-secrets-operator'],
  olmRebuilds: ['openshift-external-secrets-operator'],
};
