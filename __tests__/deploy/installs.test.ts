import { expect, test } from 'vitest';
import { flagsIn } from '../../src/deploy/installs/image';
import { externalSecret, helmRelease, manifest, secret } from '../support/manifests';
import { contentOf } from '../support/repository';
import {
  application,
  argoChart,
  configMap,
  eso,
  esoImage,
  fluxKustomization,
  kustomization,
  pinsIn,
  releasesIn,
  snapshotOf,
  vendored,
  workload,
  wrapper,
} from './support';

const pinned = async (files) => (await pinsIn(files)).map((pin) => pin.split(' ')[1]);
const tag = (version) => ({ image: { tag: `v${version}` } });
const github = `https://github.com/${eso}/${eso}`;
const image = `ghcr.io/${eso}/${eso}`;
const source = (kind, spec) => manifest('source.toolkit.fluxcd.io/v1', kind, { name: 'chart', spec });
const release = (spec, fields = {}) => manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', { spec, ...fields });
const helmfile = (entry, rest = {}) => ({
  'helmfile.yaml': { ...rest, releases: [{ name: 'eso', chart: `charts/${eso}`, version: '0.17.0', ...entry }] },
});
const inflating = (entry, files = {}) => ({
  'kustomization.yaml': kustomization({ helmCharts: [{ name: eso, ...entry }] }),
  'tag.yaml': tag('0.16.1'),
  ...files,
});
const remote = { repo: 'https://charts.external-secrets.io', version: '0.17.0' };
const unpacked = { [`charts/${eso}/Chart.yaml`]: vendored('0.16.1') };
const subscription = (spec, group = 'operators.coreos.com') => ({
  'a.yaml': manifest(`${group}/v1alpha1`, 'Subscription', { spec: { name: `${eso}-operator`, ...spec } }),
});
const withFrom = (reference, files) => ({
  'eso/a.yaml': release({ ...helmRelease(eso, '0.17.0').spec, valuesFrom: [{ name: 'tuning', ...reference }] }),
  ...files,
});
const tuning = configMap('tuning', { 'values.yaml': contentOf(tag('0.18.1')) });
const terraform = (body) => ({ 'main.tf': `resource "helm_release" "x" {\n${body}\n}\n` });
const templateOf = (kind) => ({ 'x/templates/a.yaml': manifest('apps/v1', kind), 'x/templates/b.yaml': secret() });
const chartOfApps = (values) => ({
  'apps/Chart.yaml': { name: 'apps', version: '1.0.0' },
  'apps/values.yaml': values,
  'apps/templates/eso.yaml': String(contentOf(application(eso, argoChart('HERE')))).replace(
    'HERE',
    '{{ .Values.eso | default "0.16.1" }}',
  ),
});
const startingCSV = `${eso}-operator.v0.9.1`;

test.each(
  Object.entries({
    'a helmfile with values in place': [helmfile({ values: [tag('0.18.1')] }), '0.18.1'],
    'a helmfile with `set`': [helmfile({ set: [{ name: 'image.tag', value: 'v0.18.1' }] }), '0.18.1'],
    'a helmfile that names only the release': [helmfile({ name: eso, chart: undefined }), '0.17.0'],
    'one that gives no version either': [helmfile({ name: eso, chart: undefined, version: undefined })],
    'a helmfile with an OCI address': [helmfile({ chart: `oci://ghcr.io/charts/${eso}` }), '0.17.0'],
    'a helmfile with a local chart': [{ ...helmfile({ chart: './x' }), 'x/Chart.yaml': wrapper('0.18.1') }, '0.18.1'],
    "a helmfile's own values": [helmfile({ version: '{{ .Values.eso }}' }, { values: [{ eso: '0.18.1' }] }), '0.18.1'],
    "a helmfile's environments": [
      helmfile(
        { version: '{{ .Values.eso }}' },
        { environments: { dev: { values: [{ eso: '0.18.1' }] }, prod: { values: [{ eso: '0.17.0' }] } } },
      ),
      '0.17.0',
      '0.18.1',
    ],
    'a chart that Kustomize pulls over an unpacked one': [inflating(remote, unpacked), '0.17.0'],
    'an unpacked one, for want of a repository': [inflating({ version: '0.17.0' }, unpacked), '0.16.1'],
    'an unpacked one, for want of a version': [inflating({ repo: remote.repo }, unpacked), '0.16.1'],
    'inline values over a file': [
      inflating({ ...remote, valuesFile: 'tag.yaml', valuesInline: tag('0.18.1') }),
      '0.18.1',
    ],
    'a file over inline values': [
      inflating({ ...remote, valuesFile: 'tag.yaml', valuesInline: tag('0.18.1'), valuesMerge: 'merge' }),
      '0.16.1',
    ],
    'a HelmRelease of Flux 1': [
      { 'a.yaml': manifest('helm.fluxcd.io/v1', 'HelmRelease', { spec: { chart: { name: eso, version: '0.17.0' } } }) },
      '0.17.0',
    ],
    'a patch of a HelmRelease that is elsewhere': [
      {
        'kustomization.yaml': kustomization({ resources: ['https://example.com/base'], patches: [{ path: 'a.yaml' }] }),
        'a.yaml': release({ chart: { spec: { version: '0.17.0' } } }, { name: eso }),
      },
      '0.17.0',
    ],
    'a whole HelmRelease that names no chart': [
      { 'a.yaml': release({ chart: { spec: { version: '0.17.0' } } }, { name: eso }) },
    ],
    'a source that nothing uses': [{ 'a.yaml': source('HelmChart', { chart: eso, version: '0.17.0' }) }, '0.17.0'],
    'that, beside a HelmRelease': [
      { 'a.yaml': [source('HelmChart', { chart: eso, version: '0.17.0' }), helmRelease(eso, '0.18.1')] },
      '0.18.1',
    ],
    'a HelmChart of another group': [
      { 'a.yaml': manifest('example.com/v1', 'HelmChart', { spec: { chart: eso, version: '0.17.0' } }) },
    ],
    'a wrapper that Flux takes from Git, with a values file': [
      {
        'a.yaml': release({
          chart: {
            spec: { chart: './own', valuesFiles: ['tag.yaml'], sourceRef: { kind: 'GitRepository', name: 'x' } },
          },
        }),
        'own/Chart.yaml': wrapper('0.17.0'),
        'tag.yaml': { [eso]: tag('0.18.1') },
      },
      '0.18.1',
    ],
    'values from a Secret': [
      withFrom({ kind: 'Secret' }, { 'eso/b.yaml': secret({ name: 'tuning', stringData: tuning.data }) }),
      '0.18.1',
    ],
    'values from a ConfigMap of another name': [
      withFrom({}, { 'eso/b.yaml': configMap('tuning-old', tuning.data) }),
      '0.17.0',
    ],
    'values from one of two rival ConfigMaps': [withFrom({}, { 'x/b.yaml': tuning, 'y/b.yaml': tuning }), '0.17.0'],
    'values from a generated env file': [
      withFrom(
        { valuesKey: 'TAG', targetPath: 'image.tag' },
        {
          'eso/kustomization.yaml': kustomization({
            resources: ['a.yaml'],
            configMapGenerator: [
              { name: 'tuning', envs: ['tag.env'] },
              { name: 'other', literals: ['TAG=v0.16.1'] },
            ],
          }),
          'eso/tag.env': 'TAG=v0.18.1\n',
        },
      ),
      '0.18.1',
    ],
    'a copy of the chart with a workload': [
      { 'x/Chart.yaml': vendored('0.17.0'), ...templateOf('Deployment') },
      '0.17.0',
    ],
    'a copy with a DaemonSet': [{ 'x/Chart.yaml': vendored('0.17.0'), ...templateOf('DaemonSet') }, '0.17.0'],
    'a namesake without one': [{ 'x/Chart.yaml': vendored('0.17.0'), ...templateOf('Role') }],
    'a copy whose version looks like a placeholder': [
      { 'x/Chart.yaml': vendored('1.0.0'), 'x/values.yaml': { image: { repository: image } } },
      '1.0.0',
    ],
    'a wrapper in an archive': [{ 'archive/x/Chart.yaml': wrapper('0.17.0') }],
    'requirements.yaml': [{ 'x/Chart.yaml': { name: 'x' }, 'x/requirements.yaml': wrapper('0.17.0') }, '0.17.0'],
    'a lock that the range does not admit': [
      { 'x/Chart.yaml': wrapper('0.16.x'), 'x/Chart.lock': wrapper('0.18.1') },
      '0.16.0..0.16.2',
    ],
    'a dependency in a folder': [
      {
        'x/Chart.yaml': wrapper('*', { repository: 'file://../copy' }),
        'copy/Chart.yaml': vendored('0.16.1'),
      },
      '0.16.1',
    ],
    'the second condition of a dependency': [
      { 'x/Chart.yaml': wrapper('0.17.0', { condition: 'a.on, b.on' }), 'x/values.yaml': { b: { on: false } } },
    ],
    "a wrapper's values for one environment": [
      { 'x/Chart.yaml': wrapper('0.17.0'), 'x/values-prod.yaml': { [eso]: tag('0.18.1') } },
      '0.17.0',
      '0.18.1',
    ],
    'a wrapper that is installed from its registry': [
      { 'x/Chart.yaml': wrapper('0.17.0'), 'a.yaml': helmRelease(eso, '0.3.0') },
      '0.17.0',
    ],
    'a wrapper, and the chart itself at another version': [
      { 'x/Chart.yaml': wrapper('0.17.0'), 'a.yaml': helmRelease(eso, '0.18.1') },
      '0.17.0',
      '0.18.1',
    ],
    'a packed chart': [terraform(`chart = "https://example.com/${eso}-0.17.0.tgz"`), '0.17.0'],
    'a count of none': [terraform(`count = 0\nchart = "${eso}"\nversion = "0.17.0"`)],
    'a count of one': [terraform(`count = 1\nchart = "${eso}"\nversion = "0.17.0"`), '0.17.0'],
    'a data source': [{ 'main.tf': `data "helm_release" "x" {\nchart = "${eso}"\nversion = "0.17.0"\n}\n` }],
    'a chart that a variable names': [
      {
        ...terraform('chart = var.chart\nversion = "0.17.0"'),
        'variables.tf': `variable "chart" {\ndefault = "${eso}"\n}\n`,
      },
      '0.17.0',
    ],
    'a wrapper that Terraform installs': [
      {
        ...terraform(`chart = "\${path.module}/own"\nset = [{ name = "${eso}.image.tag", value = "v0.18.1" }]`),
        'own/Chart.yaml': wrapper('0.17.0'),
      },
      '0.18.1',
    ],
    'a Subscription that waits for approval': [subscription({ startingCSV, installPlanApproval: 'Manual' }), '0.9.1'],
    'a Subscription of another group': [subscription({ startingCSV }, 'example.com')],
    'an image that an Application overrides': [
      {
        'argo/a.yaml': application('eso', { path: 'eso', kustomize: { images: [`${image}=mirror/eso:v0.18.1`] } }),
        'eso/kustomization.yaml': kustomization({ resources: ['https://example.com/eso.yaml'] }),
      },
      '0.18.1',
    ],
    'an image that Flux overrides': [
      { 'a.yaml': fluxKustomization('eso', 'elsewhere', { images: [{ name: image, newTag: 'v0.18.1' }] }) },
      '0.18.1',
    ],
    'an override without a tag': [{ 'kustomization.yaml': kustomization({ images: [{ name: image, newName: 'x' }] }) }],
    'a tag beside a label': [
      { 'a.yaml': workload(esoImage('v0.17.0'), [], { 'app.kubernetes.io/version': 'v0.18.1' }) },
      '0.17.0',
    ],
    'a list of charts': [{ 'a.yaml': { addons: [{ name: eso, version: '0.17.0', values: tag('0.18.1') }] } }, '0.18.1'],
    'a list with a repository': [{ 'a.yaml': { all: [{ name: eso, ...remote }] } }, '0.17.0'],
    'a list of something else': [{ 'a.yaml': { tools: [{ name: eso, version: '0.17.0' }] } }],
    'an entry that is off': [{ 'a.yaml': { charts: [{ name: eso, version: '0.17.0', enabled: false }] } }],
    'an entry below a version': [{ 'a.yaml': { version: 2, charts: [{ name: eso, version: '0.17.0' }] } }, '0.17.0'],
    'a file of versions': [{ 'versions.yaml': `- name: ${eso}\n  version: 0.17.0\n` }, '0.17.0'],
    'a list inside a manifest': [{ 'a.yaml': manifest('x/v1', 'Y', { charts: [{ name: eso, version: '0.17.0' }] }) }],
    'a local folder that is named like the repository': [
      { 'kustomization.yaml': kustomization({ resources: [`${eso}/${eso}/v0.17.0/all.yaml`] }) },
    ],
    'a Git source that nothing applies': [
      { 'a.yaml': [source('GitRepository', { url: github, ref: { tag: 'v0.17.0' } }), fluxKustomization('x', 'x')] },
    ],
    'an Application that its kustomization leaves out': [
      { 'kustomization.yaml': kustomization({ resources: [] }), 'a.yaml': application(eso, argoChart('0.17.0')) },
    ],
    'the default in a chart of Applications': [chartOfApps({}), '0.16.1'],
    'the values that a parent Application gives that chart': [
      {
        ...chartOfApps({ eso: '0.17.0' }),
        'root.yaml': application('root', { path: 'apps', helm: { valuesObject: { eso: '0.18.1' } } }),
      },
      '0.18.1',
    ],
    'the branch from which Argo CD takes a wrapper': [
      { 'a.yaml': application('x', { path: 'x', targetRevision: '0.18.1' }), 'x/Chart.yaml': wrapper('0.17.0') },
      '0.17.0',
    ],
    'a range in an image tag of the values': [{ 'a.yaml': helmRelease(eso, '0.17.0', tag('0.16')) }, '0.17.0'],
    'a range above the catalog': [{ 'a.yaml': helmRelease(eso, '>99.1.0') }, '99.1.1'],
  }),
)('what is pinned by %s', async (_, [files, ...expected]) => {
  expect(await pinned(files)).toEqual(expected);
});

test.each([
  ['CRDs alone', `${github}/config/crds?ref=v0.17.0`, ['0.18.1']],
  ['all manifests', `${github}/releases/download/v0.17.0/${eso}.yaml`, ['0.17.0..0.18.1']],
])('a remote resource with %s, beside an image', async (_, url, expected) => {
  const files = {
    'kustomization.yaml': kustomization({ resources: [url, 'a.yaml', 'db.yaml'] }),
    'a.yaml': workload(esoImage('v0.18.1')),
    'db.yaml': externalSecret(),
  };
  expect(await releasesIn(files)).toEqual({ db: expected });
});

test.each([
  ['a range and an image in its folder', '0.16.x', 'eso/out', 'v0.16.1', ['0.16.1']],
  ['a range and an image elsewhere', '0.16.x', 'other', 'v0.16.1', ['0.16.0..0.16.2', '0.16.1']],
  ['a range and an image outside it', '0.16.x', 'eso/out', 'v0.18.1', ['0.16.0..0.16.2', '0.18.1']],
  ['no version and an image beside it', undefined, 'eso', 'v0.16.1', ['0.16.1']],
])('%s', async (_, version, folder, running, expected) => {
  const files = { 'eso/a.yaml': helmRelease(eso, version), [`${folder}/b.yaml`]: workload(esoImage(running)) };
  expect([...new Set(await pinned(files))]).toEqual(expected);
});

test.each([
  ['0.17.0', []],
  [undefined, []],
  ['${NOWHERE}', ['a.yaml']],
])('with the version %s, the files that are named as not checked are %j', async (version, expected) => {
  const { notChecked } = await snapshotOf({ 'a.yaml': helmRelease(eso, version), 'db.yaml': externalSecret() });
  expect(notChecked.map(({ file }) => file)).toEqual(expected);
});

test('a flag takes the next word, unless that is a flag or it has a value', () => {
  expect(flagsIn(['run', '-a', '--b', '1', '--c=2', 'x', '--d'])).toEqual(['--a', '--b=1', '--c=2', '--d']);
});
