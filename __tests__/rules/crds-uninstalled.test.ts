import { expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { providers, store } from '../support/operator-manifests';
import { findingsOfRule } from '../support/secrets';

const found = findingsOfRule('crds-uninstalled');
const release = (values) => helmRelease('external-secrets', '0.18.2', values);
const off = { installCRDs: false };
const keep = { crds: { annotations: { 'helm.sh/resource-policy': 'keep' } } };

test.each([
  ['switching the CRDs off', release(), release(off), ['error']],
  ['keeping them only in the same change', release(), release({ ...off, ...keep }), ['error']],
  ['removing the release', release(), null, ['error']],
  ['CRDs that were already kept', release(keep), release({ ...off, ...keep }), []],
  ['CRDs that were already off', release(off), null, []],
  ['another value', release(), release({ replicaCount: 2 }), []],
])('%s', async (_, before, after, expected) => {
  const findings = await found(
    { 'infra/eso.yaml': before, 'app/db.yaml': externalSecret() },
    { 'infra/eso.yaml': after },
  );
  expect(findings).toMatchObject(expected.map((severity) => ({ severity, effect: 'deleted', file: 'infra/eso.yaml' })));
});

test.each([
  ['the release only moves', externalSecret(), { 'platform/eso.yaml': release() }],
  ['the resources go too', externalSecret(), { 'app/db.yaml': null }],
  ['no Secret is owned', externalSecret({ spec: { target: { creationPolicy: 'Orphan' } } }), {}],
])('nothing is lost when %s', async (_, resource, changes) => {
  expect(
    await found({ 'infra/eso.yaml': release(), 'app/db.yaml': resource }, { 'infra/eso.yaml': null, ...changes }),
  ).toEqual([]);
});

test("one kind's switch concerns only that kind", async () => {
  const everywhere = manifest('external-secrets.io/v1', 'ClusterExternalSecret', {
    spec: { externalSecretSpec: externalSecret().spec },
  });
  const switching = (resource) =>
    found(
      { 'infra/eso.yaml': release(), 'app/db.yaml': resource },
      { 'infra/eso.yaml': release({ crds: { createClusterExternalSecret: false } }) },
    );
  expect(await switching(everywhere)).toMatchObject([{ severity: 'error' }]);
  expect(await switching(externalSecret())).toEqual([]);
});

test('switching off the CRD of a store stops what reads from it', async () => {
  const findings = await found(
    { 'infra/eso.yaml': release(), 'app/db.yaml': [store(providers.aws), externalSecret()] },
    { 'infra/eso.yaml': release({ crds: { createClusterSecretStore: false } }) },
  );
  expect(findings).toMatchObject([{ severity: 'error', effect: 'fails' }]);
});
