import type { Upstream } from '../../catalog/upstream';

const crdOf = (plural: string): string =>
  `config/crds/resources/apiextensions.k8s.io_v1_customresourcedefinition_${plural}.secretmanager.cnrm.cloud.google.com.yaml`;

export const upstream: Upstream = {
  repository: 'GoogleCloudPlatform/k8s-config-connector',
  tagPrefix: 'v',
  crdPaths: [crdOf('secretmanagersecrets'), crdOf('secretmanagersecretversions')],
};
