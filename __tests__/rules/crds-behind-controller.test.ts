import { deliveryCases } from '../support/delivery';
import { helmRelease } from '../support/manifests';

const controller = (version, values = { installCRDs: false }) => ({
  'infra/release.yaml': helmRelease('external-secrets', version, values),
});
const crds = (version) => ({
  'infra/crds/kustomization.yaml': {
    resources: [
      `https://raw.githubusercontent.com/external-secrets/external-secrets/v${version}/deploy/crds/bundle.yaml`,
    ],
  },
});
const before = { ...controller('0.15.1'), ...crds('0.15.1') };

deliveryCases('crds-behind-controller', [
  [
    'the controller moves alone',
    'warning release.yaml',
    controller('0.16.1'),
    { before, says: 'external-secrets.io/v1' },
  ],
  ['both move', 'none', { ...controller('0.16.1'), ...crds('0.16.1') }, { before }],
  ['older CRDs that serve the version', 'none', { ...controller('0.17.0'), ...crds('0.16.1') }],
  ['an image ahead of its chart', 'warning release.yaml', controller('0.15.1', { image: { tag: 'v0.16.1' } })],
  ['CRDs from elsewhere', 'none', controller('0.16.1')],
]);
