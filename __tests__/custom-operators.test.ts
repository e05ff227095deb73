import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { manifest } from './support/manifests';
import { checkChange, checkFiles } from './support/repository';
import { config, deployment, podSpec } from './support/secrets';

const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync('docs/custom-operators.md', 'utf8'));
const acme = (kind, fields) => manifest('secrets.acme.example/v1', kind, fields);
const acmeSecret = (spec = {}, name = 'acme') =>
  acme('AcmeSecret', {
    name,
    spec: { secretName: 'db', vault: 'one', storeRef: { name: 'main' }, entries: [{ key: 'user' }], ...spec },
  });
const base = {
  ...config(example),
  'db.yaml': acmeSecret(),
  'store.yaml': acme('AcmeStore', { name: 'main', namespace: null }),
  'web.yaml': deployment(
    podSpec({ env: [{ name: 'USER', valueFrom: { secretKeyRef: { name: 'db', key: 'user' } } }] }),
  ),
};

test.each([
  ['a harmless edit', { 'db.yaml': acmeSecret({ entries: [{ key: 'user' }, { key: 'host' }] }) }, []],
  [
    'pruning by label',
    config(`${example}gitops: { tool: argocd, trackingMethod: label, prune: true }\n`),
    ['gitops-ownership'],
  ],
  ['a removed resource', { 'db.yaml': null }, ['secret-deleted']],
  ['a removed key', { 'db.yaml': acmeSecret({ entries: [{ key: 'host' }] }) }, ['reference-removed']],
  ['a removed store', { 'store.yaml': null }, ['reference-removed']],
  ['a second writer', { 'other.yaml': acmeSecret({}, 'other') }, ['two-writers']],
  ['an immutable field', { 'db.yaml': acmeSecret({ vault: 'two' }) }, ['immutable-changed']],
])('the documented operator: %s', async (_, changes, rules) => {
  const { findings } = await checkChange(base, changes);
  expect(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual(rules);
});

test('a misspelt key is refused', async () => {
  await expect(checkFiles(config(example.replace('copies:', 'copy:')))).rejects.toThrow('copy');
});
