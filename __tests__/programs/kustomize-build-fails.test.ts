import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { checkFiles, directoryWith, findingsFor } from '../support/repository';

const operation = (text) => ({ patches: [{ target: { kind: 'ExternalSecret' }, patch: `- {${text}}\n` }] });
const merging = (object, fields) => ({ patches: [{ patch: JSON.stringify(object) }], ...fields });
const generator = (fields) => ({ secretGenerator: [{ name: 'token', ...fields }] });
const named = (name, fields) => externalSecret({ name, ...fields });

test.each([
  operation('op: test, path: /spec/data/0/secretKey, value: password'),
  operation('op: test, path: /spec/data/0/secretKey, value: user'),
  operation('op: test, path: /spec/data/0/remoteRef, value: {key: prod/db}'),
  operation('op: test, path: /spec/data/0/remoteRef, value: {}'),
  operation('op: test, path: /spec/target, value: null'),
  operation('op: test, path: /spec/target, value: a'),
  operation('op: replace, path: /spec/data/1/secretKey, value: a'),
  operation('op: replace, path: /spec/refreshInterval, value: 1h'),
  operation('op: add, path: /spec/target/name, value: a'),
  operation('op: remove, path: /spec/target'),
  merging(named('db')),
  merging(named('a-db')),
  merging(named('cache')),
  merging(named('cache', { $patch: 'delete' })),
  merging(named('db', { $patch: 'delete' })),
  merging(secret()),
  merging(secret({ name: 'token' }), generator({ namespace: 'shop' })),
  { patches: [{ path: 'gone.yaml' }] },
  generator({ literals: ['a=', 'b=c=d'] }),
  generator({ literals: ['a'] }),
  generator({ literals: ['=a'] }),
  generator({ literals: [{ a: 'b' }] }),
  generator({ literals: ['a=1', 'a=2'] }),
  generator({ files: ['name=kustomization.yaml'] }),
  generator({ files: ['name=gone'] }),
  generator({ envs: ['gone.env'] }),
])('%j is reported exactly when kustomize fails', async (fields) => {
  const files = {
    'base/db.yaml': externalSecret(),
    'base/kustomization.yaml': { resources: ['db.yaml'], namePrefix: 'a-' },
    'shop/kustomization.yaml': { resources: ['../base'], ...fields },
  };
  const { status, error } = spawnSync('kustomize', ['build', 'shop'], { cwd: directoryWith(files) });
  expect(error).toBeUndefined();
  expect(findingsFor(await checkFiles(files), 'kustomize-build-fails').length > 0).toBe(status !== 0);
});
