import { deliveryCases } from '../support/delivery';
import { helmRelease, manifest } from '../support/manifests';

const pin = (version) => ({ 'release.yaml': helmRelease('external-secrets', version) });
const bumped = (title, expected, files, to = '0.17.0') => [
  title,
  expected,
  pin(to),
  { before: { ...pin('0.16.1'), ...files } },
];
const old = "{apiVersion: 'external-secrets.io/v1beta1', kind: 'ExternalSecret'}";
const composition = manifest('apiextensions.crossplane.io/v1', 'Composition', {
  spec: { pipeline: [{ input: { source: old } }] },
});

deliveryCases('api-version-in-source', [
  bumped('Jsonnet', 'warning db.libsonnet', { 'lib/db.libsonnet': old }),
  bumped('a Composition', 'warning app.yaml', { 'app.yaml': composition }),
  bumped('a version that stays', 'none', { 'db.cue': old.replace('v1beta1', 'v1') }),
  bumped('a bump that keeps it', 'none', { 'db.k': old }, '0.16.2'),
  bumped('a comment', 'none', { 'db.cue': `// ${old}` }),
  bumped('a vendored library', 'none', { 'vendor/db.libsonnet': old }),
]);
