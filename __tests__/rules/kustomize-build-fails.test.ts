import { deliveryCases, readerOfDb, underFlux } from '../support/delivery';
import { externalSecret } from '../support/manifests';

const patched = (operation, db = externalSecret()) => ({
  'shop/db.yaml': db,
  'shop/kustomization.yaml': {
    resources: ['db.yaml'],
    patches: [{ target: { kind: 'ExternalSecret' }, patch: `- ${operation}\n` }],
  },
});
const merged = (resources) => ({
  'shop/db.yaml': externalSecret(),
  'shop/patch.yaml': externalSecret(),
  'shop/kustomization.yaml': { resources, patches: [{ path: 'patch.yaml' }] },
});
const beside = (path, value) => ({
  'shop/db.yaml': externalSecret(),
  'shop/web.yaml': readerOfDb('Deployment'),
  'shop/kustomization.yaml': {
    resources: ['db.yaml', 'web.yaml'],
    patches: [{ target: { kind: 'Deployment' }, patch: JSON.stringify([{ op: 'test', path, value }]) }],
  },
});
const generator = (fields) => ({ 'shop/kustomization.yaml': { secretGenerator: [{ name: 'db', ...fields }] } });
const env = generator({ envs: ['db.env'] });
const ignored = { '.gitignore': '*.env\n' };

deliveryCases('kustomize-build-fails', [
  ['a test that holds', 'none', patched('{op: test, path: /spec/data/0/secretKey, value: password}')],
  ['one that does not', 'error kustomization.yaml', patched('{op: test, path: /spec/data/0/secretKey, value: user}')],
  [
    'a test of an unknown value',
    'none',
    patched('{op: test, path: /metadata/namespace, value: a}', externalSecret({ namespace: '${A}' })),
  ],
  ['an item that is not there', 'error kustomization.yaml', patched('{op: remove, path: /spec/data/1}')],
  [
    'a literal without a value',
    'error kustomization.yaml',
    generator({ literals: ['q7Zt4Lm9'] }),
    { hides: 'q7Zt4Lm9' },
  ],
  [
    'a patch whose resource is renamed',
    'error patch.yaml',
    { 'shop/db.yaml': externalSecret({ name: 'new' }) },
    { before: merged(['db.yaml']) },
  ],
  ['one whose resource may be remote', 'none', merged(['https://git.example/base'])],
  ['a test of a workload that fails', 'warning kustomization.yaml', beside('/metadata/name', 'cart')],
  ['one that holds', 'none', beside('/metadata/name', 'web')],
  ['a repeated key', 'error kustomization.yaml', generator({ literals: ['a=1', 'a=2'] })],
  ['sound literals', 'none', generator({ literals: ['a=', 'b=c=d'] })],
  ['a deleted file', 'error kustomization.yaml', { 'shop/db.env': null }, { before: { ...env, 'shop/db.env': 'A=1' } }],
  ['a file that was never there', 'warning kustomization.yaml', env],
  ['one that Git ignores', 'none', { ...env, ...ignored }],
  ['Flux has only what is in Git', 'error kustomization.yaml', { ...env, ...ignored, ...underFlux() }],
  [
    'a build without secret resources',
    'none',
    { 'kustomization.yaml': { configMapGenerator: [{ name: 'a', envs: ['a'] }] } },
  ],
]);
