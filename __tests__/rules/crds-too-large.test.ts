import { deliveryCases, underArgo } from '../support/delivery';
import { helmRelease, manifest } from '../support/manifests';

const repoURL = 'https://charts.external-secrets.io';
const install = (targetRevision, { valuesObject, ...spec } = {}) =>
  underArgo({
    source: { repoURL, path: undefined, chart: 'external-secrets', targetRevision, helm: { valuesObject } },
    ...spec,
  });
const annotations = { 'argocd.argoproj.io/sync-options': 'ServerSideApply=true' };
const patched = (...names) => ({
  ...underArgo(),
  'shop/kustomization.yaml': {
    helmCharts: [{ name: 'external-secrets', repo: repoURL, version: '0.19.2' }],
    patches: names.map((name) => ({
      patch: JSON.stringify(
        manifest('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
          name: `${name}.external-secrets.io`,
          metadata: { annotations },
        }),
      ),
    })),
  },
});

deliveryCases('crds-too-large', [
  ['a first install', 'warning shop.yaml', install('0.19.2')],
  ['a bump into the range', 'warning shop.yaml', install('0.19.2'), { before: install('0.18.2') }],
  ['a bump inside it', 'none', install('0.20.1'), { before: install('0.19.2') }],
  ['a release that fits', 'none', install('0.18.2')],
  ['server-side apply', 'none', install('0.19.2', { syncPolicy: { syncOptions: ['ServerSideApply=true'] } })],
  ['annotated by the chart', 'none', install('0.19.2', { valuesObject: { crds: { annotations } } })],
  ['both are patched', 'none', patched('secretstores', 'clustersecretstores')],
  ['one is patched', 'warning kustomization.yaml', patched('clustersecretstores'), { says: '`secretstores.' }],
  ['Flux', 'none', { 'release.yaml': helmRelease('external-secrets', '0.19.2') }],
]);
