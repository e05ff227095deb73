import { expect, test } from 'vitest';
import { secret } from '../support/manifests';
import { findingsOfRule } from '../support/secrets';

const found = findingsOfRule('string-data-key-stays');
const before = secret({ stringData: { host: 'db', user: 'shop' } });
const replaced = { annotations: { 'argocd.argoproj.io/sync-options': 'Replace=true' } };

test('names the key, and the command that removes it', async () => {
  expect(await found({ 'db.yaml': before }, { 'db.yaml': secret({ data: { host: 'ZGI=' } }) })).toMatchObject([
    {
      severity: 'warning',
      command: `kubectl patch secret db --namespace shop --type merge --patch '{"data":{"user":null}}'`,
    },
  ]);
});

test.each([
  ['a key that moves to data', before, secret({ data: { user: 'c2hvcA==' }, stringData: { host: 'db' } })],
  ['a key that was under data', secret({ data: { user: 'c2hvcA==' } }), secret()],
  ['a Secret that is replaced whole', before, secret({ metadata: replaced })],
  ['a Secret that is removed', before, null],
])('passes over %s', async (_, base, head) => {
  expect(await found({ 'db.yaml': base }, { 'db.yaml': head })).toEqual([]);
});

test.each([
  ['1.7.0', 0],
  ['0.20.0', 1],
])('under kustomize-controller %s', async (version, findings) => {
  const base = { 'db.yaml': before, '.secrets-preflight.yml': { gitops: { tool: 'flux', version } } };
  expect(await found(base, { 'db.yaml': secret({ stringData: { host: 'db' } }) })).toHaveLength(findings);
});
