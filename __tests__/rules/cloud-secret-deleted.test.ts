import { expect, test } from 'vitest';
import { manifest } from '../support/manifests';
import { cloudSecret, cloudVersion, findingsOfRule, kustomization, severities } from '../support/secrets';

const found = findingsOfRule('cloud-secret-deleted');
const annotated = (annotations) => ({ metadata: { annotations } });
const direct = annotated({ 'alpha.cnrm.cloud.google.com/reconciler': 'direct' });
const pushing = (deletionPolicy, keys = ['db'], name = 'db') =>
  manifest('external-secrets.io/v1alpha1', 'PushSecret', {
    name,
    spec: { deletionPolicy, data: keys.map((remoteKey) => ({ match: { remoteRef: { remoteKey } } })) },
  });

test.each([
  ['a removed secret', cloudSecret(), null, ['error']],
  [
    'a renamed secret',
    cloudSecret({ resourceID: 'db' }),
    cloudSecret({ resourceID: 'db' }, { name: 'database' }),
    ['error'],
  ],
  ['a removed version', cloudVersion(), null, ['error']],
  ['a policy that the direct controller ignores', cloudVersion({ deletionPolicy: 'ABANDON' }, direct), null, ['error']],
  ['a removed PushSecret', pushing('Delete'), null, ['error']],
  ['a removed entry', pushing('Delete', ['db', 'api']), pushing('Delete'), ['error']],
  ['a renamed PushSecret, which pushes again', pushing('Delete'), pushing('Delete', ['db'], 'other'), ['warning']],
  ['an abandoned secret', cloudSecret({}, annotated({ 'cnrm.cloud.google.com/deletion-policy': 'abandon' })), null, []],
  ['an abandoned version', cloudVersion({ deletionPolicy: 'ABANDON' }), null, []],
  ['a namespace that is spelt out', cloudSecret({}, { namespace: null }), cloudSecret(), []],
  ['a PushSecret that deletes nothing', pushing(undefined), null, []],
  ['a PushSecret that stops deleting', pushing('Delete'), pushing('None'), []],
])('%s', async (_, before, after, expected) => {
  const findings = await found(
    { 'db.yaml': before },
    { 'db.yaml': after },
    { operators: { 'config-connector': '1.134.0' } },
  );
  expect(severities(findings)).toEqual(expected);
});

test('a moved file deletes nothing', async () => {
  expect(await found({ 'db.yaml': cloudSecret() }, { 'db.yaml': null, 'cloud/db.yaml': cloudSecret() })).toEqual([]);
});

test('a file that is dropped from its kustomization does', async () => {
  const base = { 'db.yaml': cloudSecret(), 'kustomization.yaml': kustomization(['db.yaml']) };
  expect(severities(await found(base, { 'kustomization.yaml': kustomization([]) }))).toEqual(['error']);
});

test.each([
  ['drops a store', [{ name: 'north' }], [expect.stringContaining('no longer pushes to SecretStore south')]],
  ['spells out the kind of its stores', [{ name: 'south', kind: 'SecretStore' }, { name: 'north' }], []],
  ['now selects its stores, which may be the same', [{ labelSelector: { matchLabels: { team: 'shop' } } }], []],
])('a PushSecret that %s', async (_, stores, messages) => {
  const to = (secretStoreRefs) => ({ ...pushing('Delete'), spec: { ...pushing('Delete').spec, secretStoreRefs } });
  const findings = await found({ 'db.yaml': to([{ name: 'north' }, { name: 'south' }]) }, { 'db.yaml': to(stores) });
  expect(findings.map(({ message }) => message)).toEqual(messages);
});
