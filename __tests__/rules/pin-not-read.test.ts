import { expect, test } from 'vitest';
import { externalSecret, helmRelease } from '../support/manifests';
import { findingsOfRule } from '../support/secrets';

const bump = (path, text, others = { 'db.yaml': externalSecret() }) =>
  findingsOfRule('pin-not-read')({ ...others, [path]: text('0.16.2') }, { [path]: text('0.17.0') });

test.each([
  ['eso.jsonnet', (version) => `helm.template('external-secrets', {\n  version: '${version}',\n})\n`, 2],
  ['versions.env', (version) => `EXTERNAL_SECRETS_VERSION=v${version}\n`, 1],
  ['.github/workflows/deploy.yml', (version) => `run: helm install eso eso/external-secrets --version ${version}\n`, 1],
])('a version that moves in %s is reported at its line', async (file, text, line) => {
  expect(await bump(file, text)).toMatchObject([{ file, line, severity: 'warning' }]);
});

test.each([
  ['a pin that is read', 'eso.yaml', (version) => helmRelease('external-secrets', version)],
  ['prose', 'README.md', (version) => `We run external-secrets ${version}.\n`],
  ['a comment', 'eso.jsonnet', (version) => `// external-secrets ${version}\n`],
  ['another program', 'versions.env', (version) => `EXTERNAL_SECRETS_EXPORTER=${version}\n`],
  ['an example', 'examples/eso.jsonnet', (version) => `chart('external-secrets', '${version}')\n`],
  [
    'a chart that only depends on the operator',
    'web.yaml',
    (version) => ({ ...helmRelease('web', version), dependsOn: [{ name: 'external-secrets' }] }),
  ],
])('%s is not', async (_, file, text) => expect(await bump(file, text)).toEqual([]));

test('nor is an operator that has no resources here', async () => {
  expect(await bump('versions.env', (version) => `EXTERNAL_SECRETS=${version}\n`, {})).toEqual([]);
});
