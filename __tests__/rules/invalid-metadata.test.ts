import { expect, test } from 'vitest';
import { externalSecret, manifest, secret } from '../support/manifests';
import { checkFiles, findingsFor } from '../support/repository';
import { findingsOn } from '../support/validation';

const found = findingsOn('invalid-metadata');

test.each([
  { name: 'Db' },
  { name: null, generateName: 'db-' },
  { namespace: 'a.b' },
  { labels: { a: 1 } },
  { labels: { 'Example.com/a': 'b' } },
  { annotations: { 'a b': 'c' } },
  { finalizers: ['keep'] },
  { ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: 'a' }] },
])('refuses %j', async (metadata) => expect(await found(secret({ metadata }))).toMatchObject([{ severity: 'error' }]));

test('takes what only looks wrong', async () => {
  const store = manifest('external-secrets.io/v1', 'ClusterSecretStore', { namespace: 'Not_Used' });
  const metadata = { annotations: { 'Example.com/a': 'b c' }, finalizers: ['keep'], creationTimestamp: null };
  expect(await found([store, externalSecret({ metadata })])).toEqual([]);
});

test.each([
  [undefined, ['warning']],
  ['kubectl', ['error']],
  ['flux', []],
])('an object too large for client-side apply, under %s', async (tool, severities) => {
  const files = {
    'db.yaml': secret({ stringData: { a: 'x'.repeat(270_000) } }),
    '.secrets-preflight.yml': { gitops: { tool } },
  };
  expect(findingsFor(await checkFiles(files), 'invalid-metadata').map(({ severity }) => severity)).toEqual(severities);
});
