import type { Upstream } from '../../catalog/upstream';

export const upstream: Upstream = {
  repository: 'bitnami/sealed-secrets',
  tagPrefix: 'v',
  crdPaths: ['helm/sealed-secrets/crds/'],
  chart: { from: 'tags', tagPrefix: 'helm-v', directory: 'helm/sealed-secrets', releaseValue: ['image', 'tag'] },
  unpublished: {
    '<0.14.0': {
      group: 'bitnami.com',
      kind: 'SealedSecret',
      plural: 'sealedsecrets',
      namespaced: true,
      versions: [
        {
          name: 'v1alpha1',
          served: true,
          storage: true,
          deprecated: false,
          hasStatusSubresource: false,
          keepsUnknownFields: true,
          fromController: false,
          schema: undefined,
        },
      ],
    },
  },
};
