import { expect, test } from 'vitest';
import { externalSecret } from './support/manifests';
import { keyRef, release } from './support/readers';
import { config, consumerOf, deployment, fetching, findingsOfRule, podSpec, severities } from './support/secrets';

test.each([
  ['existingSecret', { existingSecret: 'db' }],
  ['secretKeyRef', { env: [keyRef('db')] }],
])('deleting a Secret behind %s in values blocks once the rule is raised', async (_, values) => {
  const deleting = (files) =>
    findingsOfRule('secret-deleted')(
      { ...files, 'db.yaml': externalSecret(), 'web.yaml': release(values) },
      { 'db.yaml': null },
    );
  expect(severities(await deleting({}))).toEqual(['warning']);
  expect(severities(await deleting(config({ rules: { 'secret-deleted': 'error' } })))).toEqual(['error']);
});

const db = (...keys) => externalSecret({ spec: fetching(...keys) });
const taking = (container) => deployment(podSpec({ envFrom: [{ secretRef: { name: 'db' } }], ...container }));

test.each([
  ['is a warning', {}, ['warning']],
  ['unless the pod sets it', { 'web.yaml': taking({ env: [{ name: 'DB_USER', value: 'shop' }] }) }, []],
  [
    'or gets it from another Secret',
    {
      'user.yaml': externalSecret({ name: 'user', spec: fetching('DB_USER') }),
      'web.yaml': taking({ envFrom: ['db', 'user'].map((name) => ({ secretRef: { name } })) }),
    },
    [],
  ],
])('a key that leaves under envFrom %s', async (_, changes, expected) => {
  const base = { 'db.yaml': db('DB_USER', 'DB_PASSWORD'), 'web.yaml': consumerOf('db') };
  expect(
    severities(await findingsOfRule('reference-removed')(base, { 'db.yaml': db('DB_PASSWORD'), ...changes })),
  ).toEqual(expected);
});
