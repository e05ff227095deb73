import { expect, test } from 'vitest';
import { externalSecret, manifest } from './support/manifests';
import { keyRef, release } from './support/readers';
import {
  application,
  config,
  kustomization,
  consumerOf,
  deployment,
  fetching,
  findingsOfRule,
  podSpec,
  severities,
} from './support/secrets';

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
  ['is a notice if the workload is edited too', { 'web.yaml': taking({ image: 'web:2' }) }, ['notice']],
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

test('a key that leaves with its last use is no finding', async () => {
  const base = { 'db.yaml': db('DB_USER', 'DB_PASSWORD'), 'web.yaml': taking({ args: ['--user=$(DB_USER)'] }) };
  const found = (changes) => findingsOfRule('reference-removed')(base, { 'db.yaml': db('DB_PASSWORD'), ...changes });
  expect(severities(await found({}))).toEqual(['warning']);
  expect(await found({ 'web.yaml': taking({}) })).toEqual([]);
});

test.each([
  [['web.yaml', 'db.yaml'], 'error'],
  [['web.yaml'], 'warning'],
])('a deletion is proven only if the Application of the Secret is listed: %j', async (listed, severity) => {
  const automated = { prune: true };
  const base = {
    'argocd/kustomization.yaml': kustomization(listed),
    'argocd/web.yaml': application('web', { automated }),
    'argocd/db.yaml': application('db', { automated }),
    'db/db.yaml': externalSecret(),
    'db/cache.yaml': externalSecret({ name: 'cache' }),
    'web/web.yaml': consumerOf('db'),
  };
  expect(severities(await findingsOfRule('secret-deleted')(base, { 'db/db.yaml': null }))).toEqual([severity]);
});

test('a reference that a patch puts into a custom resource is found', async () => {
  const patch = JSON.stringify([{ op: 'add', path: '/spec/tls', value: { secretName: 'db' } }]);
  const base = {
    'kustomization.yaml': kustomization(['db.yaml', 'queue.yaml'], { patches: [{ target: { kind: 'Queue' }, patch }] }),
    'queue.yaml': manifest('example.com/v1', 'Queue', { name: 'jobs', spec: {} }),
    'db.yaml': externalSecret(),
  };
  const renamed = { 'db.yaml': externalSecret({ spec: { target: { name: 'bd' } } }) };
  expect((await findingsOfRule('secret-deleted')(base, renamed)).map(({ resource }) => resource.kind)).toEqual([
    'Queue',
  ]);
});
