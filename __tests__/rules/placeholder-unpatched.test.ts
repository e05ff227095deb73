import { expect, test } from 'vitest';
import { externalSecret } from '../support/manifests';
import { findingsOfRule, kustomization } from '../support/secrets';

const found = findingsOfRule('placeholder-unpatched');
const fetchingFrom = (key, name = 'db') =>
  externalSecret({ name, spec: { data: [{ secretKey: 'password', remoteRef: { key } }] } });
const patch = JSON.stringify([{ op: 'replace', path: '/spec/data/0/remoteRef/key', value: 'real/db' }]);
const overlay = (name) =>
  kustomization(['../../base'], name && { patches: [{ target: { kind: 'ExternalSecret', name }, patch }] });
const files = (objects, staging, production) => ({
  'base/kustomization.yaml': kustomization(['db.yaml']),
  'base/db.yaml': objects,
  'overlays/staging/kustomization.yaml': overlay(staging),
  'overlays/production/kustomization.yaml': overlay(production),
});
const leftBy = async (...args: [unknown, string, string]) =>
  (await found(files(...args))).flatMap(({ resource, overlays }) => overlays.map((each) => `${resource.name} ${each}`));

test.each(['$CLUSTER/db', '<cluster>/db', 'REPLACE_ME'])('%s is a placeholder', async (key) => {
  expect(await leftBy(fetchingFrom(key), 'db', '')).toEqual(['db overlays/production']);
  expect(await leftBy(fetchingFrom(key), 'db', 'db')).toEqual([]);
  expect(await leftBy(fetchingFrom(key), '', '')).toEqual([]);
});

test.each(['prod/db', '${CLUSTER}/db'])('%s is none', async (key) => {
  expect(await leftBy(fetchingFrom(key), 'db', '')).toEqual([]);
});

test('a placeholder that is only replaced in another resource', async () => {
  const both = [fetchingFrom('$CLUSTER/db'), fetchingFrom('$CLUSTER/cache', 'cache')];
  expect((await leftBy(both, 'db', 'db')).sort()).toEqual(['cache overlays/production', 'cache overlays/staging']);
});
