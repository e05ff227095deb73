import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { externalSecret, pinned } from './support/manifests';
import { checkChange, checkFiles, contentOf } from './support/repository';

const config = (content) => ({ '.secrets-preflight.yml': content });
const stale = externalSecret({ version: 'v1beta1' });
const operators = { 'external-secrets': '0.17.0' };
const levels = ({ findings }) => findings.map(({ file, severity }) => `${file} ${severity}`);

test.each([
  ['ignores: [a]', /^\.secrets-preflight\.yml:1: ignores is not a setting\. Did you mean ignore\?$/],
  ['gitops:\n  tool: argocd\n  trackingMetod: label', /:3: gitops.trackingMetod .* Did you mean trackingMethod\?/],
  ['environments:\n  - path: [a]', /:2: .* Did you mean paths\?/],
  ['operators:\n  external-secret: 0.17.0', /:2: .* Did you mean external-secrets\?/],
  ['operators:\n  external-secrets: newest', /not a release/],
  ['operators:\n  external-secrets: 0.17', /Put it in quotes/],
  ['rules:\n  upgrade-paths: off', /Did you mean upgrade-path\?/],
  ['rules:\n  upgrade-path: loud', /must be error, warning, notice or off/],
  ['version: 2', /Upgrade secrets-preflight/],
  ['- a', /must be a mapping/],
  ['ignore: [a', /^\.secrets-preflight\.yml:\d/],
])('refuses %j', async (text, message) => {
  await expect(checkFiles(config(text))).rejects.toThrow(message);
});

test.each(['', '# nothing yet\n', 'ignore:\n  # - old\n', '\uFEFFversion: 1\r\n'])('takes %j', async (text) => {
  expect((await checkFiles({ ...config(text), 'db.yaml': stale })).summary.resources).toBe(1);
});

test('ignores directories and globs', async () => {
  const files = { 'old/a.yaml': stale, 'apps/.b.draft.yaml': stale, 'apps/c.yaml': stale };
  const report = await checkFiles({ ...config({ operators, ignore: ['./old/', '**/*.draft.yaml'] }), ...files });
  expect(levels(report)).toEqual(['apps/c.yaml error']);
});

test.each([
  ['warning', ['db.yaml warning']],
  ['off', []],
])('sets a rule to %s', async (level, expected) => {
  const files = { ...config(`rules:\n  api-version-unserved: ${level}\n`), 'db.yaml': stale };
  expect(levels(await checkFiles(files, { operators }))).toEqual(expected);
});

test.each([
  [
    'on the line above',
    `# secrets-preflight: ignore api-version-unserved -- goes next week\n# more\n${contentOf(stale)}`,
    0,
  ],
  [
    'on the line',
    contentOf(stale).replace('\n', ' # secrets-preflight: ignore two-writers, api-version-unserved\n'),
    0,
  ],
  ['for the file', `${contentOf(stale)}# secrets-preflight: ignore-file api-version-unserved\n`, 0],
  ['for another rule', `# secrets-preflight: ignore two-writers\n${contentOf(stale)}`, 1],
  ['on another line', contentOf(stale).replace('kind:', '# secrets-preflight: ignore api-version-unserved\nkind:'), 1],
])('a suppression %s', async (_, text, errors) => {
  expect((await checkFiles({ 'db.yaml': text }, { operators })).summary).toMatchObject({
    errors,
    suppressed: 1 - errors,
  });
});

test('a change to the config or a new suppression is shown, and a moved one is not', async () => {
  const suppressed = `# secrets-preflight: ignore api-version-unserved\n${contentOf(stale)}`;
  const { policyChanges } = await checkChange(
    { ...pinned('external-secrets', '0.17.0'), 'a.yaml': suppressed, 'b.yaml': stale },
    { ...config({ operators, ignore: ['old'] }), 'a.yaml': `---\n${suppressed}`, 'b.yaml': suppressed },
  );
  expect(policyChanges).toEqual([
    { file: '.secrets-preflight.yml', line: 3, message: 'changes the config: `ignore`' },
    { file: 'b.yaml', line: 1, message: 'suppresses `api-version-unserved`' },
  ]);
});

test('a broken config on the base does not block its repair', async () => {
  await expect(checkChange(config('ignores: []'), config('ignore: []'))).resolves.toMatchObject({ findings: [] });
});

// Users have files like this one. It may grow, but no later release may refuse or misread any line of it.
test('format version 1 opens whole', async () => {
  const files = { 'clusters/staging/db.yaml': stale, 'clusters/production/db.yaml': stale, 'vendor/db.yaml': stale };
  const report = await checkFiles({ ...config(readFileSync('__tests__/fixtures/config-version-1.yml')), ...files });
  expect(levels(report)).toEqual(['clusters/staging/db.yaml error']);
});
