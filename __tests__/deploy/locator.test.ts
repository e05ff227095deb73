import { expect, test } from 'vitest';
import { textAt } from '../../src/manifests/value';
import { changeOf } from '../secrets/support';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { contentOf, directoryWith } from '../support/repository';
import { application, applicationSet, fluxKustomization, kustomization, snapshotOf } from './support';

const db = externalSecret();
const stateOf = ({ resources }) => resources.map(({ leftOut, applied }) => leftOut ?? applied);
const argo = (path, source = {}) => ({ 'argo/apps.yaml': application('apps', { path, ...source }) });
const flux = (path) => ({ 'flux/apps.yaml': fluxKustomization('apps', path) });
const loose = { 'apps/shop/db.yaml': db };
const overlay = { ...loose, 'apps/shop/kustomization.yaml': kustomization({ resources: ['db.yaml'] }) };
const recursing = { directory: { recurse: true } };
const unseen = { 'argo/set.yaml': applicationSet([{ clusters: {} }], 'any', { path: '{{ .values.path | lower }}' }) };
const lookalike = (apiVersion, kind) => ({
  'argo/apps.yaml': manifest(apiVersion, kind, { spec: application('apps', { path: 'apps/shop' }).spec }),
});

test.each([
  ['an overlay below the path of Flux', 'always', { ...flux('apps'), ...overlay }],
  ['an overlay below a recursing Application', 'sometimes', { ...argo('apps', recursing), ...overlay }],
  ['a loose file below that', 'always', { ...argo('apps', recursing), ...loose }],
  [
    'a loose file below a kustomization',
    'sometimes',
    { ...argo('.', recursing), 'apps/kustomization.yaml': kustomization({ resources: [] }), ...loose },
  ],
  ['a file below an Application', 'excluded', { ...argo('apps'), ...loose }],
  ['that file, if another path is not known', 'sometimes', { ...argo('apps'), ...unseen, ...loose }],
  ['a file below an Application with a plugin', 'always', { ...argo('apps', { plugin: { name: 'sops' } }), ...loose }],
  ['a file that is included', 'always', { ...argo('apps/shop', { directory: { include: 'db.*' } }), ...loose }],
  ['a file that is not excluded', 'always', { ...argo('apps/shop', { directory: { exclude: 'web.*' } }), ...loose }],
  [
    'a file of an overlay that is excluded',
    'always',
    { ...argo('apps/shop', { directory: { exclude: '*' } }), ...overlay },
  ],
  ['a path beside a remote chart', 'sometimes', { ...argo('apps/shop', { chart: 'shop' }), ...loose }],
  ["the path of another group's Application", 'sometimes', { ...lookalike('app.k8s.io/v1', 'Application'), ...loose }],
])('%s: %s', async (_, expected, files) => {
  expect(stateOf(await snapshotOf(files))).toEqual([expected]);
});

test('of two repositories, this one is that with more paths here', async () => {
  const applications = [
    application('a', { path: 'a' }),
    application('b', { path: 'b' }),
    application('c', { path: 'c', repoURL: 'https://example.com/other/gitops-2.git' }),
  ];
  const files = { 'argo/all.yaml': applications, 'a/db.yaml': db, 'b/db.yaml': db, 'c/db.yaml': db };
  expect(stateOf(await snapshotOf(files))).toEqual(['always', 'always', 'sometimes']);
});

const other = { 'flux/infra.yaml': fluxKustomization('infra', 'infra'), 'infra/README': '' };
const listing = (...resources) => ({ 'apps/kustomization.yaml': kustomization({ resources }) });

test.each([
  ['its applier goes', 'dropped', { ...flux('apps'), ...other, ...loose }, { 'flux/apps.yaml': null }],
  ['the last applier goes', 'sometimes', { ...flux('apps'), ...loose }, { 'flux/apps.yaml': null }],
  [
    'its applier goes, and a path is not known',
    'sometimes',
    { ...flux('apps'), ...other, ...unseen, ...loose },
    { 'flux/apps.yaml': null },
  ],
  ['another applier goes', 'always', { ...flux('apps'), ...other, ...loose }, { 'flux/infra.yaml': null }],
  ['its overlay is no longer listed', 'dropped', { ...listing('shop'), ...overlay }, listing()],
  ['the list goes too', 'sometimes', { ...listing('shop'), ...overlay }, { 'apps/kustomization.yaml': null }],
])('an object after %s: %s', async (_, expected, files, changes) => {
  expect(stateOf((await changeOf(files, changes)).head)).toEqual([expected]);
});

test.each([
  ['Argo CD alone', {}, '<TENANT>-db'],
  ['a plugin, which may fill it in', { plugin: { name: 'envsubst' } }, undefined],
])('a token in a name that is applied by %s', async (_, source, expected) => {
  const files = { ...argo('apps', source), 'apps/db.yaml': externalSecret({ name: '<TENANT>-db' }) };
  expect((await snapshotOf(files)).resources.map(({ value }) => textAt(value, 'metadata', 'name'))).toEqual([expected]);
});

test.each([
  ['may switch a template on', { valueFiles: ['gone.yaml'] }, 'always'],
  ['is passed over where Argo CD is told to', { valueFiles: ['gone.yaml'], ignoreMissingValueFiles: true }, 'off'],
  [
    'is not passed over if its name is not known',
    { valueFiles: ['${STAGE}.yaml'], ignoreMissingValueFiles: true },
    'always',
  ],
  ['is not passed over if it exists', { valueFiles: ['on.yaml'], ignoreMissingValueFiles: true }, 'always'],
])('a values file that may be missing %s', async (_, helm, expected) => {
  const snapshot = await snapshotOf({
    ...argo('shop', { helm }),
    'shop/Chart.yaml': { name: 'shop' },
    'shop/values.yaml': { db: false },
    'shop/on.yaml': { db: true },
    'shop/templates/db.yaml': `{{- if .Values.db }}\n${String(contentOf(db))}{{- end }}\n`,
  });
  expect(stateOf(snapshot)).toEqual([expected]);
});

test.each([
  ['is not known without its install', {}, undefined],
  ["is its chart's default", { 'argo/cd.yaml': helmRelease('argo-cd', '7.0.0') }, 'argocd.argoproj.io/instance'],
])('the label with which Argo CD tracks objects %s', async (_, files, expected) => {
  const { resources } = await snapshotOf({ ...argo('apps/shop'), ...loose, ...files });
  expect(resources.map(({ target }) => target.gitops.instanceLabelKey)).toEqual([expected]);
});

test.each([
  ['alone', {}, ['aside']],
  ['and a real one', flux('examples/shop'), ['always']],
])('an applier in an example %s', async (_, files, expected) => {
  const example = { 'examples/flux.yaml': fluxKustomization('demo', 'examples/shop'), 'examples/shop/db.yaml': db };
  expect(stateOf(await snapshotOf({ ...example, ...files }))).toEqual(expected);
});

const fromGit = (name, values) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name,
    spec: { chart: { spec: { chart: 'shop', sourceRef: { kind: 'GitRepository', name: 'flux-system' } } }, values },
  });
const elements = [{ name: 'on' }, { name: 'off' }];

test.each([
  ['HelmReleases', [fromGit('on', { db: true }), fromGit('off', { db: false })]],
  [
    'generated Applications',
    applicationSet([{ list: { elements } }], '{{name}}', { path: 'shop', helm: { valueFiles: ['{{name}}.yaml'] } }),
  ],
])('two %s of one chart each have their own values', async (_, installers) => {
  const snapshot = await snapshotOf({
    'installs.yaml': installers,
    'shop/Chart.yaml': { name: 'shop' },
    'shop/on.yaml': { db: true },
    'shop/off.yaml': { db: false },
    'shop/templates/db.yaml': `{{- if .Values.db }}\n${String(contentOf(db))}{{- end }}\n`,
  });
  expect(stateOf(snapshot)).toEqual(['always', 'off']);
});

test('the generators of another checkout look at the folders of that checkout', async () => {
  const set = applicationSet([{ git: { directories: [{ path: 'apps/*' }] } }], '{{path.basename}}', {
    path: '{{path}}',
  });
  const checkout = directoryWith({ 'set.yaml': set, 'apps/blog/README': '' });
  const { targets } = await snapshotOf(loose, { with: [checkout] });
  expect(targets.repository.appliers.map(({ name }) => name.text)).toEqual(['blog']);
});

test.each([
  ['an object', { 'apps/shop/db.yaml': null }, true],
  [
    'their overlay',
    { 'flux/kustomization.yaml': kustomization({ resources: ['apps.yaml'], namePrefix: 'a-' }) },
    false,
  ],
])('whether base and head share their appliers after a change to %s', async (_, changes, expected) => {
  const listed = { 'flux/kustomization.yaml': kustomization({ resources: ['apps.yaml'] }) };
  const { base, head } = await changeOf({ ...flux('apps'), ...listed, ...loose }, changes);
  const [before, after] = [base, head].map(({ targets }) => targets.repository.appliers[0].manifest);
  expect(before === after).toBe(expected);
});
