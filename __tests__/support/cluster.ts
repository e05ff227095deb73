import { manifest } from './manifests';

/** A Deployment that runs one image. No controller runs it: the object is all that the check reads. */
export const workload = (name, image, container = {}) =>
  manifest('apps/v1', 'Deployment', {
    name,
    namespace: 'default',
    spec: {
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers: [{ name, image, ...container }] } },
    },
  });

export const externalSecretsAt = (release) => workload('eso', `ghcr.io/external-secrets/external-secrets:v${release}`);
