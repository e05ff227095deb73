import { expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { externalSecretHead, onRelease } from '../support/reading';
import { checkFiles, contentOf } from '../support/repository';

const stale = externalSecret({ version: 'v1beta1' });
const reference = { apiVersion: stale.apiVersion, kind: stale.kind, name: 'db' };
const application = (helm) =>
  manifest('argoproj.io/v1alpha1', 'Application', { spec: { source: { chart: 'app', helm } } });

/** The rule of each finding, and the text of its line. */
async function findingsIn(files) {
  const { findings } = await checkFiles(files, onRelease('0.17.0'));
  return findings.map(({ rule, severity, file, line }) => [
    severity,
    rule,
    contentOf(files[file])
      .split('\n')
      [line - 1].replace(/^[\s-]*/, ''),
  ]);
}

test.each([
  ['HelmRelease values', { 'a.yaml': helmRelease('app', '1.0.0', { extraObjects: [stale] }) }],
  [
    "a chart's own layout",
    { 'a.yaml': helmRelease('app', '1.0.0', { raw: { db: { ...reference, spec: { spec: {} } } } }) },
  ],
  ['a string in values', { 'a.yaml': helmRelease('app', '1.0.0', { extraDeploy: [contentOf(stale)] }) }],
  [
    'a templated string',
    { 'a.yaml': helmRelease('app', '1.0.0', { extra: [externalSecretHead('v1beta1', '{{ .Release.Name }}')] }) },
  ],
  ['an Argo CD valuesObject', { 'a.yaml': application({ valuesObject: { extraObjects: [stale] } }) }],
  [
    'Argo CD values as text',
    { 'a.yaml': application({ values: contentOf({ name: '${APP}', extraObjects: [stale] }) }) },
  ],
  ['a values file', { 'prod.yaml': { extraObjects: [stale] } }],
  [
    'a values file of a kustomization',
    {
      'values.yaml': { extraObjects: [stale] },
      'kustomization.yaml': { helmCharts: [{ name: 'app', valuesFile: 'values.yaml' }] },
    },
  ],
  [
    'the values of a helm_release',
    { 'main.tf': `resource "helm_release" "a" {\n values = [<<E\n${String(contentOf({ extra: [stale] }))}E\n]\n}\n` },
  ],
  ['an OpenShift Template', { 'a.yaml': manifest('template.openshift.io/v1', 'Template', { objects: [stale] }) }],
])('the API version of a resource in %s is checked', async (_, files) => {
  expect(await findingsIn(files)).toEqual([
    ['error', 'api-version-unserved', 'apiVersion: external-secrets.io/v1beta1'],
  ]);
});

test.each([
  ['a reference', { 'a.yaml': helmRelease('app', '1.0.0', { waitFor: [reference] }) }],
  ['a switched-off entry', { 'a.yaml': helmRelease('app', '1.0.0', { raw: { ...stale, enabled: false } }) }],
  ['a patch', { 'values.yaml': { patches: [{ patch: contentOf(stale) }] } }],
  ['a Kyverno pattern', { 'values.yaml': { policies: [{ validate: { pattern: stale } }] } }],
  ['a helm-unittest suite', { 'tests/a_test.yaml': { suite: 'a', tests: [{ set: { extraObjects: [stale] } }] } }],
  ['a kuttl assertion', { 'e2e/00-assert.yaml': { ...stale, spec: undefined, status: {} } }],
  ['a Chainsaw fixture', { 'test/a/chainsaw-test.yaml': { kind: 'Test' }, 'test/a/ready.yaml': stale }],
])('%s is no resource', async (_, files) => {
  expect(await findingsIn(files)).toEqual([]);
});
