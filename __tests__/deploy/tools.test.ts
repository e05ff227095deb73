import { expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import {
  application,
  applicationSet,
  configMap,
  fluxKustomization,
  kustomization,
  snapshotOf,
  workload,
} from './support';

const db = externalSecret();

async function targetsIn(files, path = 'shop/db.yaml') {
  const { resources } = await snapshotOf({ [path]: db, ...files });
  return resources.filter(({ kind }) => kind === 'ExternalSecret').map(({ target }) => target);
}

const argoCd = workload('quay.io/argoproj/argocd:v2.14.3');
const flux = workload('ghcr.io/fluxcd/kustomize-controller:v1.4.0');
const script = (...lines) => ({ 'up.sh': `${lines.join('\n')}\n` });
const syncing = (syncPolicy) => ({ 'a.yaml': application('shop', { path: 'shop' }, { syncPolicy }) });
const config = (content) => ({ '.secrets-preflight.yml': content });
const method = 'application.resourceTrackingMethod';

test.each(
  Object.entries({
    'Flux alone': [{ 'cd/a.yaml': flux }, { tool: 'flux', version: '1.4.0' }],
    'both tools': [{ 'cd/a.yaml': flux, 'ci/a.yaml': argoCd }, { tool: undefined }],
    'Argo CD in an example': [{ 'examples/a.yaml': argoCd }, { tool: undefined }],
    'an Application whose path is not known': [
      { 'a.yaml': applicationSet([{ clusters: {} }], 'x', { path: '{{ .a | lower }}' }) },
      { tool: 'argocd' },
    ],
    'a plain apply': [script('kubectl apply -f shop'), { tool: 'kubectl', prune: false, serverSideApply: false }],
    'a plain apply beside Flux': [{ ...script('kubectl apply -f shop'), 'cd/a.yaml': flux }, { tool: 'flux' }],
    'a pruning apply beside Flux': [
      { ...script('kubectl apply --prune -f shop'), 'cd/a.yaml': flux },
      { tool: 'kubectl' },
    ],
    'two applies': [script('kubectl apply -f shop', 'kubectl apply --prune -f shop'), { prune: true }],
    'pruning that is off': [script('kubectl apply --prune=false -f shop'), { tool: 'kubectl', prune: false }],
    'an apply of the folder above': [script('kubectl apply -f .'), { tool: undefined }],
    'kapp on the folder above': [script('kapp deploy -f .'), { tool: 'kapp', prune: true }],
    'commands that apply nothing': [
      script('kubectl diff -f shop', 'kapp inspect -f shop', 'helm apply -f shop'),
      { tool: undefined },
    ],
    'a script of the tests': [{ 'tests/up.sh': 'kubectl apply -f shop\n' }, { tool: undefined }],
    'a workflow': [{ '.github/workflows/up.yml': 'run: kubectl apply -f shop\n' }, { tool: 'kubectl' }],
    'a tracking method in the config': [config({ gitops: { trackingMethod: 'label' } }), { tool: 'argocd' }],
    'another tool in the config': [
      { ...syncing({ automated: { prune: true } }), ...config({ gitops: { tool: 'flux' } }) },
      { tool: 'flux', application: undefined, prune: undefined },
    ],
    'a Flux Kustomization': [
      { 'a.yaml': fluxKustomization('shop', '/shop', { prune: false, force: true }) },
      { tool: 'flux', prune: false, force: true, serverSideApply: true },
    ],
    'no sync options': [syncing({ automated: { prune: true } }), { prune: true, serverSideApply: false, force: false }],
    'sync options': [syncing({ syncOptions: ['Force=true'] }), { serverSideApply: false, force: true }],
    'a sync option that is not known': [syncing({ syncOptions: ['${OPTION}'] }), { serverSideApply: undefined }],
    'automation that may be off': [syncing({ automated: { prune: true, enabled: '${ON}' } }), { prune: undefined }],
    'values of Argo CD that cannot be read': [
      {
        ...syncing(),
        'cd/a.yaml': manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
          spec: { ...helmRelease('argo-cd', '8.0.0').spec, valuesFrom: [{ kind: 'Secret', name: 'elsewhere' }] },
        }),
      },
      { version: '3.0.0', trackingMethod: undefined },
    ],
    'a patch of another ConfigMap': [
      {
        ...syncing(),
        'cd/kustomization.yaml': kustomization({
          resources: ['a.yaml'],
          patches: [
            { target: { name: 'argocd-cm-old' }, patch: JSON.stringify(configMap('x', { [method]: 'annotation' })) },
          ],
        }),
        'cd/a.yaml': argoCd,
      },
      { trackingMethod: 'label' },
    ],
  }),
)('what is known of the tool from %s', async (_, [files, expected]) => {
  const [{ gitops }] = await targetsIn(files);
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, gitops[key]]))).toEqual(expected);
});

const from = (kind, name = 'charts') => ({ sourceRef: { kind, name } });
const chartRelease = (kind) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name: 'web',
    spec: { chart: { spec: { chart: 'shop', ...from(kind) } } },
  });
const chart = { 'shop/Chart.yaml': { name: 'shop' } };
const stage = (name) => ({
  [`clusters/${name}/root.yaml`]: fluxKustomization('root', 'flux', { postBuild: { substitute: { STAGE: name } } }),
});
const byStage = (path) => ({ 'flux/shop.yaml': fluxKustomization('shop', path), ...stage('blue') });

test.each([
  ['a chart in Git', 'shop/templates/db.yaml', { ...chart, 'a.yaml': chartRelease('GitRepository') }, 'web'],
  [
    'a chart of that name in a registry',
    'shop/templates/db.yaml',
    { ...chart, 'a.yaml': chartRelease('HelmRepository') },
  ],
  [
    'an artifact',
    'team/shop/db.yaml',
    { 'team/flux/a.yaml': fluxKustomization('x', 'shop', from('OCIRepository')) },
    'x',
  ],
  ['a path in Git', 'team/shop/db.yaml', { 'team/flux/a.yaml': fluxKustomization('x', 'shop', from('GitRepository')) }],
  ['the root of its own repository', 'db.yaml', { 'flux/a.yaml': fluxKustomization('x', './') }, 'x'],
  ['a variable that fits', 'apps/blue/db.yaml', byStage('apps/${STAGE}'), 'shop'],
  ['a variable that does not', 'apps/green/db.yaml', byStage('apps/${STAGE}')],
  ['a variable at the start', 'blue/db.yaml', byStage('${STAGE}')],
  ['a variable in part of a name', 'apps/eu-blue/db.yaml', byStage('apps/eu-${STAGE}')],
  [
    'a folder for each cluster',
    'at/eu/db.yaml',
    { 'a.yaml': applicationSet([{ clusters: {} }], '{{name}}', { path: 'at/{{name}}' }) },
    'eu',
  ],
  [
    'a hidden folder there',
    'at/.eu/db.yaml',
    { 'a.yaml': applicationSet([{ clusters: {} }], '{{name}}', { path: 'at/{{name}}' }) },
  ],
  [
    'the root of an OCI image',
    'db.yaml',
    { 'argo/a.yaml': application('x', { repoURL: 'oci://example.com/x', path: '.' }) },
  ],
  ['an Application in an archive', 'shop/db.yaml', { 'archive/a.yaml': application('x', { path: 'shop' }) }],
])('what applies a file through %s', async (_, path, files, expected) => {
  expect((await targetsIn(files, path)).map(({ route }) => route[0]?.name.text)).toEqual([expected]);
});

test.each([
  ['no destination', {}, 'local'],
  ['its own cluster', { name: 'in-cluster' }, 'local'],
  ['a name', { name: 'eu' }, { by: 'name', address: 'eu' }],
  ['a server', { server: 'https://eu.example/' }, { by: 'server', address: 'https://eu.example' }],
  ['a server that is not known', { server: '${SERVER}' }, { by: 'server', address: undefined }],
])('where an Application with %s deploys', async (_, destination, expected) => {
  const [{ environment }] = await targetsIn({ 'a.yaml': application('shop', { path: 'shop' }, { destination }) });
  expect(environment.destination).toEqual(expected);
});

test('Flux deploys to the cluster of its kubeconfig', async () => {
  const applier = fluxKustomization('shop', 'shop', { kubeConfig: { secretRef: { name: 'eu' } } });
  const [{ environment }] = await targetsIn({ 'a.yaml': applier });
  expect(environment.destination).toEqual({ by: 'kubeconfig', address: 'flux-system/eu' });
});

test.each([
  ['the longer path first', { wide: 'shop', narrow: 'shop/eu' }, [['narrow', 'wide', '']]],
  ['a file before its folder', { folder: 'shop/eu', file: 'shop/eu/db.yaml' }, [['file', 'folder', '']]],
  [
    'each of two equals',
    { a: 'shop/*', b: 'shop/**' },
    [
      ['a', ''],
      ['b', ''],
    ],
  ],
  ['none that names another path', { other: 'shop/us' }, [['']]],
])('the environments of the config that take a file: %s', async (_, paths, expected) => {
  const environments = Object.entries(paths).map(([name, path]) => ({ name, paths: [path] }));
  const targets = await targetsIn(config({ environments }), 'shop/eu/db.yaml');
  expect(targets.map(({ sections }) => sections.map(({ name }) => name))).toEqual(expected);
});

test.each([
  ['its image', [argoCd], { tool: 'argocd', version: '2.14.3' }],
  [
    'its settings',
    [configMap('argocd-cm', { [method]: 'annotation' })],
    { tool: 'argocd', trackingMethod: 'annotation' },
  ],
  ['neither', [configMap('other', {})], { tool: undefined }],
])('what a cluster shows of Argo CD with %s', async (_, installed, expected) => {
  const cluster = { crds: [], objects: [], notChecked: [], installed };
  const { resources } = await snapshotOf({ 'db.yaml': db }, {}, { cluster });
  expect(resources[0].target.gitops).toMatchObject(expected);
});
