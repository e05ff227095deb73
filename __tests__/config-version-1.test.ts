import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { snapshotOf } from './deploy/support';
import { externalSecret, manifest } from './support/manifests';
import { checkChange, checkFiles, contentOf, findingsFor } from './support/repository';
import { consumerOf } from './support/secrets';

const text = readFileSync('__tests__/fixtures/config-version-1-whole.yml', 'utf8');
const written = parse(text);
const config = { '.secrets-preflight.yml': text };
const old = externalSecret({ version: 'v1beta1' });

test('releases, settings, paths and severities mean what they did', async () => {
  const files = {
    ...config,
    'apps/db.yaml': old,
    'regions/eu/staging/db.yaml': old,
    'vendor/db.yaml': old,
    'apps/a.draft.yaml': old,
  };
  const { resources, settings } = await snapshotOf(files);
  expect(settings.config).toMatchObject(written);
  expect(resources).toMatchObject([
    { file: 'apps/db.yaml', installation: { releases: ['0.17.0'] }, target: { gitops: written.gitops } },
    {
      file: 'regions/eu/staging/db.yaml',
      installation: { releases: ['0.16.2'] },
      target: { gitops: { tool: 'flux' } },
    },
  ]);
  expect(findingsFor(await checkFiles(files), 'api-version-unserved')).toMatchObject([
    { file: 'apps/db.yaml', severity: 'warning' },
  ]);
});

test('a described operator means what it did', async () => {
  const acme = (spec) =>
    manifest('secrets.acme.example/v1', 'AcmeSecret', { spec: { secretName: 'db', vault: 'a', ...spec } });
  const before = { ...config, 'db.yaml': acme(), 'web.yaml': consumerOf('db') };
  const rulesAfter = async (spec) =>
    (await checkChange(before, { 'db.yaml': acme(spec) })).findings.map(({ rule }) => rule);
  expect(await rulesAfter({ secretName: 'database' })).toContain('secret-deleted');
  expect(await rulesAfter({ vault: 'b' })).toContain('immutable-changed');
});

test('a suppression may still name every rule', async () => {
  const comment = `# secrets-preflight: ignore ${Object.keys(written.rules).join(', ')} -- all of them\n`;
  const { findings, summary } = await checkFiles({ ...config, 'db.yaml': comment + contentOf(old) });
  expect([findingsFor({ findings }, 'api-version-unserved'), summary.suppressed]).toEqual([[], 1]);
});

test('a finding that moved to another rule is still covered under its former id', async () => {
  const immutable = (key) =>
    contentOf(
      externalSecret({ spec: { target: { immutable: true }, data: [{ secretKey: 'password', remoteRef: { key } }] } }),
    );
  const rulesWith = async (comment, rules) => {
    const settings = { '.secrets-preflight.yml': { operators: { 'external-secrets': '2.9.0' }, rules } };
    const report = await checkChange(
      { ...settings, 'db.yaml': immutable('a') },
      { 'db.yaml': comment + immutable('b') },
    );
    return report.findings.map(({ rule }) => rule);
  };
  expect(await rulesWith('', {})).toEqual(['eso-change-ignored']);
  expect(await rulesWith('# secrets-preflight: ignore-file immutable-changed\n', {})).toEqual([]);
  expect(await rulesWith('', { 'immutable-changed': 'off' })).toEqual([]);
});
