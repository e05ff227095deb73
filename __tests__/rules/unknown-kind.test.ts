import { expect, test } from 'vitest';
import { manifest } from '../support/manifests';
import { findingsOn, onRelease } from '../support/validation';

const found = findingsOn('unknown-kind');

test.each([
  ['v1', 'secret', '`Secret`', 'safe'],
  ['v1beta1', 'Secret', '`v1`', 'review'],
  ['v1.', 'Secret', '`v1`', 'review'],
  ['core/v1', 'Secret', '`v1`', 'review'],
  ['external-secrets.io/v1', 'ExternalSecrets', '`ExternalSecret`', 'review'],
  ['externalsecrets.io/v1', 'SecretStore', '`external-secrets.io/v1`', 'review'],
  ['external-secrets.io/v1alpha1', 'Password', '`generators.external-secrets.io/v1alpha1`', 'review'],
  ['sealedsecrets.bitnami.com/v1alpha1', 'SealedSecret', '`bitnami.com/v1alpha1`', 'review'],
  ['external-secrets.io', 'SecretStore', 'group `external-secrets.io`', null],
])('%s %s', async (apiVersion, kind, meant, fix) => {
  expect(await found(manifest(apiVersion, kind))).toMatchObject([
    { severity: 'error', message: expect.stringContaining(meant), fix },
  ]);
});

test.each([
  ['grafana.integreatly.org/v1beta1', 'Grafana'],
  ['networking.internal.knative.dev/v1alpha1', 'Certificate'],
  ['secretsmanager.aws.upbound.io/v1beta1', 'Secret'],
  ['secrets.crossplane.io/v1alpha1', 'StoreConfig'],
  ['operator.external-secrets.io/v1alpha1', 'OperatorConfig'],
  ['cert-manager.io/v1', 'CertificateRequest'],
  ['v1', 'Service'],
])('leaves %s %s alone', async (apiVersion, kind) => {
  expect(await found(manifest(apiVersion, kind), { rendered: true })).toEqual([]);
});

test("a strange kind in an operator's group is an error only under a recorded release", async () => {
  const strange = manifest('generators.external-secrets.io/v1alpha1', 'Lottery');
  expect(await found(strange, onRelease('0.17.0'))).toMatchObject([{ severity: 'error' }]);
  expect(await found(strange)).toMatchObject([{ severity: 'warning' }]);
});
