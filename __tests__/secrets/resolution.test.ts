import { expect, test } from 'vitest';
import { graphOf } from '../support/graph';
import { externalSecret, manifest, secret } from '../support/manifests';
import { contentOf } from '../support/repository';
import { chart, consumerOf, fetching } from '../support/secrets';
import { readersOf } from './support';

async function resolved(files, name = 'db') {
  const graph = await graphOf(files);
  return graph.resolve(readersOf(graph, name)[0]);
}

const filesOf = (nodes) => nodes.map(({ objects }) => objects[0].file);
const [db, web] = [externalSecret(), consumerOf('db')];
const merging = (...keys) =>
  externalSecret({ name: 'more', spec: { target: { name: 'db', creationPolicy: 'Merge' }, ...fetching(...keys) } });
const unplaced = (object) => ({ ...object, metadata: { name: object.metadata.name } });

test.each([
  ['beside its reader', 'found', { 'a/web.yaml': web, 'a/db.yaml': db }],
  ['that is the only one', 'found', { 'a/web.yaml': web, 'b/db.yaml': db }],
  ['that is one of two', 'possible', { 'a/web.yaml': web, 'b/db.yaml': db, 'c/db.yaml': db }],
  ['beside its reader, with a namesake elsewhere', 'found', { 'a/web.yaml': web, 'a/db.yaml': db, 'c/db.yaml': db }],
  ['beside its reader, with a twin that has no namespace', 'found', { 'a/all.yaml': [web, db, unplaced(secret())] }],
  ['in the same cluster', 'found', { 'clusters/eu/a/web.yaml': web, 'clusters/eu/b/db.yaml': db }],
  ['in another cluster', 'absent', { 'clusters/eu/web.yaml': web, 'clusters/us/db.yaml': db }],
  ['that seems to be for another stage', 'possible', { 'prod/web.yaml': web, 'apps/load-test/db.yaml': db }],
  ['in another namespace', 'absent', { 'all.yaml': [web, externalSecret({ namespace: 'billing' })] }],
  ['without a namespace', 'possible', { 'all.yaml': [web, unplaced(db)] }],
  ['that lacks a namespace as its reader does', 'found', { 'all.yaml': [web, db].map(unplaced) }],
  ['that lacks one too, but is applied apart', 'possible', { 'a/web.yaml': unplaced(web), 'b/db.yaml': unplaced(db) }],
  ['that is only merged into', 'absent', { 'all.yaml': [web, merging('user')] }],
  [
    'behind a condition',
    'possible',
    chart({ 'web.yaml': web, 'db.yaml': `{{- if .Values.db }}\n${String(contentOf(db))}{{- end }}\n` }),
  ],
  ['that a script creates', 'outside', { 'web.yaml': web, 'setup.sh': 'kubectl create secret generic db -n shop\n' }],
])('a Secret %s is %s', async (_, status, files) => {
  expect((await resolved(files)).status).toBe(status);
});

test.each([
  ['SecretStore', 'shop', 'found'],
  ['SecretStore', 'billing', 'absent'],
  ['ClusterSecretStore', 'billing', 'found'],
])('from the namespace shop, a %s that says %s is %s', async (kind, namespace, status) => {
  const store = manifest('external-secrets.io/v1', kind, { name: 'vault', namespace, spec: { provider: {} } });
  const user = externalSecret({ spec: { secretStoreRef: { name: 'vault', kind } } });
  expect((await resolved({ 'all.yaml': [store, user] }, 'vault')).status).toBe(status);
});

test('a near miss differs in its namespace or in its environment, and not in both', async () => {
  const { nearMisses } = await resolved({
    'clusters/eu/web.yaml': web,
    'clusters/eu/db.yaml': externalSecret({ namespace: 'billing' }),
    'clusters/us/db.yaml': db,
    'clusters/asia/db.yaml': externalSecret({ namespace: 'billing' }),
    'clusters/africa/db.yaml': merging('user'),
  });
  expect(nearMisses.map(({ differsIn, node }) => `${differsIn} ${node.objects[0].file}`).sort()).toEqual([
    'environment clusters/us/db.yaml',
    'namespace clusters/eu/db.yaml',
  ]);
});

test.each([
  ['shares the most folders', { 'team/shop/db/db.yaml': db, 'team/blog/db.yaml': db }],
  ['states the namespace', { 'team/shop/db/db.yaml': db, 'team/shop/cache/db.yaml': unplaced(db) }],
])('the likeliest of two namesakes %s', async (_, files) => {
  const resolution = await resolved({ 'team/shop/web/web.yaml': web, ...files });
  expect(resolution.nodes()).toHaveLength(2);
  expect(filesOf(resolution.likeliest())).toEqual(['team/shop/db/db.yaml']);
});

test.each([
  ['password', true, [db]],
  ['user', false, [db]],
  ['user', true, [db, merging('user')]],
  ['user', true, [externalSecret({ spec: { dataFrom: [{ extract: { key: 'prod/db' } }] } })]],
])('whether the Secret may have the key %s is %s', async (key, expected, writers) => {
  expect((await resolved({ 'all.yaml': [web, ...writers] })).mayHave(key)).toBe(expected);
});

const reflector = (settings) =>
  Object.fromEntries(
    Object.entries({ allowed: 'true', 'auto-enabled': 'true', ...settings }).map(([name, value]) => [
      `reflector.v1.k8s.emberstack.com/reflection-${name}`,
      value,
    ]),
  );

test.each([
  ['absent', {}],
  ['found', reflector({})],
  ['found', reflector({ allowed: 'True' })],
  ['absent', reflector({ allowed: 'false' })],
  ['absent', reflector({ 'auto-enabled': undefined })],
  ['found', reflector({ 'allowed-namespaces': 'blog, sh.*' })],
  ['absent', reflector({ 'allowed-namespaces': 'blog,sho' })],
  ['absent', reflector({ 'allowed-namespaces': 'shop', 'auto-namespaces': 'blog' })],
  ['possible', reflector({ 'auto-namespaces-selector': 'team=shop' })],
  ['found', { 'replicator.v1.mittwald.de/replicate-to': 'shop' }],
  ['absent', { 'replicator.v1.mittwald.de/replicate-to': 'blog' }],
  ['possible', { 'replicator.v1.mittwald.de/replicate-to-matching': 'team=shop' }],
  ['found', { 'kubed.appscode.com/sync': '' }],
  ['possible', { 'kubed.appscode.com/sync': 'team=shop' }],
])('a Secret of another namespace is %s with the annotations %j', async (status, annotations) => {
  const original = secret({ namespace: 'platform', metadata: { annotations } });
  expect((await resolved({ 'all.yaml': [web, original] })).status).toBe(status);
});

test.each([
  ['plain', 'shop'],
  ['encrypted', 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]'],
])('a value in Git is known to be %s', async (type, user) => {
  const { writers } = await resolved({ 'web.yaml': web, 'db.yaml': secret({ stringData: { user } }) });
  expect(writers.flatMap(({ origins }) => origins)).toMatchObject([{ type }]);
});
