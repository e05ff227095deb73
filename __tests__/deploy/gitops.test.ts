import { describe, expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import {
  application,
  applicationSet,
  configMap,
  fluxKustomization,
  kustomization,
  placeOf,
  snapshotOf,
  workload,
} from './support';

const gitOpsIn = async (files, settings = {}) => {
  const { resources } = await snapshotOf({ 'shop/db.yaml': externalSecret(), ...files }, {}, settings);
  return resources.find(({ kind }) => kind === 'ExternalSecret').target.gitops;
};
const automated = { syncPolicy: { automated: { prune: true, selfHeal: true }, syncOptions: ['ServerSideApply=true'] } };
const shop = { 'argo/shop.yaml': application('shop', { path: 'shop' }, automated) };
const method = 'application.resourceTrackingMethod';
const argoImage = (tag) => workload(`quay.io/argoproj/argocd:${tag}`);
const install = (tag) => `https://raw.githubusercontent.com/argoproj/argo-cd/${tag}/manifests/install.yaml`;
const instance = (namespace, spec) => manifest('argoproj.io/v1beta1', 'ArgoCD', { namespace, spec });

test.each([
  [40, []],
  [41, ['argo/set.yaml']],
])('a matrix of 50 by %i Applications is named as not checked only past the limit', async (length, files) => {
  const list = (key, size) => ({ list: { elements: Array.from({ length: size }, (_, at) => ({ [key]: `${at}` })) } });
  const matrix = { generators: [list('a', 50), list('b', length)] };
  const { notChecked } = await snapshotOf({
    'shop/db.yaml': externalSecret(),
    'argo/set.yaml': applicationSet([{ matrix }], 'shop-{{a}}-{{b}}', { path: 'shop' }),
  });
  expect(notChecked).toEqual(files.map((file) => ({ file, reason: expect.stringContaining('limit of 2000') })));
});

describe('an Application', () => {
  test('gives its name and sync policy, and no more', async () => {
    const gitops = await gitOpsIn(shop);
    expect(gitops).toMatchObject({
      tool: 'argocd',
      application: 'shop',
      prune: true,
      selfHeal: true,
      serverSideApply: true,
      trackingMethod: undefined,
      version: undefined,
    });
    expect(placeOf(gitops.sites.application)).toBe('argo/shop.yaml:4');
  });

  test.each([[undefined], [{ automated: {} }], [{ automated: { prune: true, enabled: false } }]])(
    'does not prune under %j',
    async (syncPolicy) => {
      expect(await gitOpsIn({ 'a.yaml': application('shop', { path: './shop/' }, { syncPolicy }) })).toMatchObject({
        prune: false,
        selfHeal: false,
      });
    },
  );

  test('from an ApplicationSet has the policy of its template, unless a patch may change it', async () => {
    const set = applicationSet([{ clusters: {} }], 'shop-{{name}}', { path: 'shop' }, automated);
    expect(await gitOpsIn({ 'a.yaml': set })).toMatchObject({ prune: true });
    expect(
      await gitOpsIn({ 'a.yaml': { ...set, spec: { ...set.spec, templatePatch: 'spec:\n  syncPolicy: {}' } } }),
    ).toMatchObject({ tool: 'argocd', prune: undefined });
  });

  test.each(
    Object.entries({
      'a path that is not here': { 'a.yaml': application('shop', { path: 'other' }, automated) },
      'a folder above, without recursion': { 'a.yaml': application('all', { path: '.' }, automated) },
      'an excluded file': {
        'a.yaml': application('shop', { path: 'shop', directory: { exclude: '{db,x}.yaml' } }, automated),
      },
      'another repository': {
        'a.yaml': [
          application('shop', { repoURL: 'https://example.com/other.git', path: 'shop' }, automated),
          application('a', { path: 'a' }),
          application('b', { path: 'b' }),
        ],
        'a/x.txt': '',
        'b/x.txt': '',
      },
      'the root of another Flux source': {
        'a.yaml': fluxKustomization('x', './', { sourceRef: { kind: 'GitRepository', name: 'podinfo' } }),
      },
    }),
  )('governs nothing through %s', async (_, files) => {
    expect((await gitOpsIn(files)).tool).toBeUndefined();
  });

  test('governs folders below with recursion', async () => {
    expect(
      await gitOpsIn({ 'a.yaml': application('all', { path: '.', directory: { recurse: true } }, automated) }),
    ).toMatchObject({ prune: true });
  });
});

describe("Argo CD's tracking", () => {
  const [label, chartLabel] = ['app.kubernetes.io/instance', 'argocd.argoproj.io/instance'];
  test.each([
    [
      'an old image',
      { 'cd/a.yaml': argoImage('v2.14.3') },
      { version: '2.14.3', trackingMethod: 'label', instanceLabelKey: label },
    ],
    [
      'a new URL',
      { 'cd/kustomization.yaml': kustomization({ resources: [install('v3.0.1')] }) },
      { version: '3.0.1', trackingMethod: 'annotation' },
    ],
    [
      'a moving URL',
      { 'cd/kustomization.yaml': kustomization({ resources: [install('stable')] }) },
      { version: undefined, trackingMethod: undefined },
    ],
    [
      'an old chart',
      { 'cd/a.yaml': helmRelease('argo-cd', '7.9.1') },
      { trackingMethod: 'label', instanceLabelKey: chartLabel },
    ],
    ['a new chart', { 'cd/a.yaml': helmRelease('argo-cd', '8.0.0') }, { trackingMethod: 'annotation' }],
    [
      'chart values',
      {
        'cd/a.yaml': helmRelease('argo-cd', '8.0.0', {
          configs: { cm: { [method]: 'label', 'application.instanceLabelKey': 'x/y' } },
        }),
      },
      { trackingMethod: 'label', instanceLabelKey: 'x/y' },
    ],
    [
      'argocd-cm',
      { 'cd/a.yaml': [argoImage('v2.14.3'), configMap('argocd-cm', { [method]: 'annotation+label' })] },
      { trackingMethod: 'annotation+label' },
    ],
    [
      'a patch of a remote argocd-cm',
      {
        'cd/kustomization.yaml': kustomization({ resources: [install('v2.12.0')], patches: [{ path: 'cm.yaml' }] }),
        'cd/cm.yaml': configMap('argocd-cm', { [method]: 'annotation' }),
      },
      { trackingMethod: 'annotation' },
    ],
    [
      'an inline patch of it',
      {
        'cd/kustomization.yaml': kustomization({
          resources: [install('v2.12.0')],
          patches: [{ target: { name: 'argocd-cm' }, patch: `- {op: add, path: /data/${method}, value: annotation}` }],
        }),
      },
      { trackingMethod: 'annotation' },
    ],
    [
      'a generated argocd-cm',
      {
        'cd/kustomization.yaml': kustomization({
          resources: [install('v2.12.0')],
          configMapGenerator: [{ name: 'argocd-cm', behavior: 'merge', literals: [`${method}=annotation`] }],
        }),
      },
      { trackingMethod: 'annotation' },
    ],
    [
      'an ArgoCD object',
      { 'cd/a.yaml': instance('argocd', { resourceTrackingMethod: 'label' }) },
      { trackingMethod: 'label' },
    ],
    [
      'another instance',
      { 'cd/a.yaml': instance('team', { resourceTrackingMethod: 'label' }) },
      { trackingMethod: undefined },
    ],
    [
      'rival versions',
      { 'cd/a.yaml': argoImage('v2.14.3'), 'ci/a.yaml': argoImage('v3.0.0') },
      { trackingMethod: undefined },
    ],
    [
      'the config',
      { 'cd/a.yaml': argoImage('v3.0.0'), '.secrets-preflight.yml': { gitops: { version: '2.14.0', prune: false } } },
      { trackingMethod: 'label', prune: false, selfHeal: true },
    ],
    [
      'a path of the config',
      {
        '.secrets-preflight.yml': {
          gitops: { trackingMethod: 'label' },
          environments: [{ paths: ['shop'], gitops: { trackingMethod: 'annotation' } }],
        },
      },
      { trackingMethod: 'annotation' },
    ],
  ])('from %s', async (_, files, expected) => {
    expect(await gitOpsIn({ ...shop, ...files })).toMatchObject(expected);
  });

  test('from the cluster, where the repository is silent', async () => {
    const cluster = {
      crds: [],
      objects: [],
      notChecked: [],
      installed: [argoImage('v2.13.0'), configMap('argocd-cm', { [method]: 'annotation' })],
    };
    expect(await gitOpsIn(shop, { cluster })).toMatchObject({ version: '2.13.0', trackingMethod: 'annotation' });
    expect(
      await gitOpsIn({ ...shop, 'cd/a.yaml': configMap('argocd-cm', { [method]: 'label' }) }, { cluster }),
    ).toMatchObject({ trackingMethod: 'label' });
  });

  test('holds without an Application, whose policy is then unknown', async () => {
    const gitops = await gitOpsIn({ 'cd/a.yaml': argoImage('v2.14.3') });
    expect(gitops).toMatchObject({ tool: 'argocd', trackingMethod: 'label' });
    expect(gitops.prune).toBeUndefined();
  });
});

test('Flux has the version of its kustomize-controller', async () => {
  const files = {
    'flux/a.yaml': [fluxKustomization('shop', './shop'), workload('ghcr.io/fluxcd/kustomize-controller:v0.14.1')],
  };
  expect(await gitOpsIn(files)).toMatchObject({ tool: 'flux', version: '0.14.1', prune: true });
});

test.each([
  [
    'kubectl apply --prune \\\n  -l app=shop -f shop/',
    { tool: 'kubectl', prune: true, selector: 'app=shop', serverSideApply: false },
  ],
  ['kubectl apply --server-side --prune --applyset=shop -R -f .', { tool: 'applyset', serverSideApply: true }],
  ['kapp deploy -a shop -f shop', { tool: 'kapp' }],
  ['kubectl apply --prune --all -f other/', { tool: undefined }],
  ['kubectl apply --prune --all --dry-run=server -f shop', { tool: undefined }],
  ['# kubectl apply --prune --all -f shop', { tool: undefined }],
])('a script with %j', async (line, expected) => {
  expect(await gitOpsIn({ 'deploy.sh': `${line}\n` })).toMatchObject(expected);
});
