import { describe, expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { contentOf } from '../support/repository';
import {
  application,
  applicationSet,
  argoChart,
  configMap,
  eso,
  esoImage,
  fluxKustomization,
  kustomization,
  pinsIn,
  placeOf,
  releasesIn,
  repoURL,
  snapshotOf,
  vendored,
  workload,
  wrapper,
} from './support';

const source = (kind, spec) => manifest('source.toolkit.fluxcd.io/v1', kind, { name: 'chart', spec });
const referring = (kind, values) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', { spec: { chartRef: { kind, name: 'chart' }, values } });
const subscription = (spec) => manifest('operators.coreos.com/v1alpha1', 'Subscription', { spec });
const terraform = (chart, version, rest = '') =>
  `resource "helm_release" "x" {\n  chart = "${chart}"\n  version = ${version}\n${rest}\n}\n`;

// Each way, given a name: the operator's own pins 0.18.1 in the first file, and a similar one pins nothing.
const ways = {
  'Flux HelmRelease': (name) => ({ 'a.yaml': helmRelease(name, '0.18.1') }),
  'Flux OCIRepository': (name) => ({
    'a.yaml': source('OCIRepository', { url: `oci://ghcr.io/external-secrets/charts/${name}`, ref: { tag: '0.18.1' } }),
    'b.yaml': referring('OCIRepository'),
  }),
  'Flux HelmChart': (name) => ({
    'a.yaml': source('HelmChart', { chart: name, version: '0.18.1' }),
    'b.yaml': referring('HelmChart'),
  }),
  'Flux GitRepository': (name) => ({
    'a.yaml': source('GitRepository', { url: `https://github.com/external-secrets/${name}`, ref: { tag: 'v0.18.1' } }),
    'b.yaml': fluxKustomization('crds', './deploy/crds', { sourceRef: { kind: 'GitRepository', name: 'chart' } }),
  }),
  'Flux chart from Git': (name) => ({
    'a.yaml': source('GitRepository', { url: `https://github.com/external-secrets/${name}`, ref: { tag: 'v0.18.1' } }),
    'b.yaml': manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
      spec: {
        chart: { spec: { chart: `deploy/charts/${name}`, sourceRef: { kind: 'GitRepository', name: 'chart' } } },
      },
    }),
  }),
  'k3s HelmChart': (name) => ({
    'a.yaml': manifest('helm.cattle.io/v1', 'HelmChart', { spec: { chart: name, version: '0.18.1' } }),
  }),
  'Argo CD Application': (name) => ({ 'a.yaml': application(eso, { ...argoChart('0.18.1'), chart: name }) }),
  'Application with an OCI address': (name) => ({
    'a.yaml': application(eso, { repoURL: `oci://mirror.example.com/${name}`, path: '.', targetRevision: '0.18.1' }),
  }),
  'Application of the upstream repository': (name) => ({
    'a.yaml': application(eso, {
      repoURL: `https://github.com/external-secrets/${name}.git`,
      path: 'deploy/charts/x',
      targetRevision: 'helm-chart-0.18.1',
    }),
  }),
  'multi-source Application': (name) => ({
    'a.yaml': application(eso, undefined, {
      sources: [
        { repoURL, ref: 'values' },
        { ...argoChart('0.18.1'), chart: name },
      ],
    }),
  }),
  ApplicationSet: (name) => ({
    'a.yaml': applicationSet([{ list: { elements: [{ chart: name, version: '0.18.1' }] } }], eso, {
      ...argoChart('{{ .version }}'),
      chart: '{{chart}}',
    }),
  }),
  'chart of Applications': (name) => ({
    'apps/values.yaml': { eso: { version: '0.18.1' } },
    'apps/Chart.yaml': { name: 'apps', version: '1.0.0' },
    'apps/templates/eso.yaml': contentOf(application(eso, { ...argoChart('HERE'), chart: name })).replace(
      'HERE',
      '{{ .Values.eso.version }}',
    ),
  }),
  'Chart.yaml dependency': (name) => ({ 'eso/Chart.yaml': wrapper('0.18.1', { name }) }),
  'Chart.lock': (name) => ({
    'eso/Chart.lock': wrapper('0.18.1', { name }),
    'eso/Chart.yaml': wrapper('^0.18.0', { name }),
  }),
  'vendored chart': (name) => ({ 'eso/Chart.yaml': { ...vendored('0.18.1'), name } }),
  'Kustomize helmCharts': (name) => ({
    'kustomization.yaml': kustomization({
      helmCharts: [{ name, repo: 'oci://ghcr.io/external-secrets/charts', version: '0.18.1' }],
    }),
  }),
  'Kustomize release URL': (name) => ({
    'kustomization.yaml': kustomization({
      resources: [`https://github.com/external-secrets/${name}/releases/download/v0.18.1/external-secrets.yaml`],
    }),
  }),
  'Kustomize ?ref=': (name) => ({
    'kustomization.yaml': kustomization({
      resources: [`github.com/external-secrets/${name}//config/default?ref=v0.18.1`],
    }),
  }),
  'Kustomize raw URL': (name) => ({
    'kustomization.yaml': kustomization({
      resources: [`https://raw.githubusercontent.com/external-secrets/${name}/v0.18.1/deploy/crds/bundle.yaml`],
    }),
  }),
  'Kustomize images': (name) => ({
    'kustomization.yaml': kustomization({ images: [{ name: `ghcr.io/external-secrets/${name}`, newTag: 'v0.18.1' }] }),
  }),
  'image tag': (name) => ({ 'a.yaml': workload(`ghcr.io/external-secrets/${name}:v0.18.1`) }),
  'mirrored image with a flavour and a digest': (name) => ({
    'a.yaml': workload(`mirror.example.com:5000/ghcr/${name}:v0.18.1-ubi-boringssl@sha256:${'a'.repeat(64)}`),
  }),
  'digest with a version label': (name) => ({
    'a.yaml': workload(`ghcr.io/x/${name}@sha256:${'a'.repeat(64)}`, [], { 'app.kubernetes.io/version': 'v0.18.1' }),
  }),
  'OLM Subscription': (name) => ({
    'a.yaml': subscription({
      name: `${name}-operator`,
      startingCSV: `${name}-operator.v0.18.1`,
      installPlanApproval: 'Manual',
    }),
  }),
  helmfile: (name) => ({
    'helmfile.yaml': { releases: [{ name: eso, chart: `external-secrets/${name}`, version: '0.18.1' }] },
  }),
  'list of charts with an env file': (name) => ({
    'versions.env': 'other=1.0.0\r\nexport eso_chart="0.18.1" # renovate\r\n',
    'charts.yaml': { charts: [{ name, version: '${eso_chart}' }] },
  }),
  'Flux substitution': (name) => ({
    'clusters/a.yaml': fluxKustomization('infra', './infra', { postBuild: { substitute: { ESO: '0.18.1' } } }),
    'infra/a.yaml': helmRelease(name, '${ESO:=0.9.0}'),
  }),
  'Flux substitution from a ConfigMap': (name) => ({
    'clusters/versions.yaml': configMap('versions', { ESO: '0.18.1' }),
    'clusters/a.yaml': fluxKustomization('infra', './infra', {
      postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'versions' }] },
    }),
    'infra/a.yaml': helmRelease(name, '${ESO}'),
  }),
  Terraform: (name) => ({ 'main.tf': terraform('other', '"9.9.9"') + terraform(name, '"0.18.1"') }),
  'Terraform variable': (name) => ({
    'variables.tf': 'variable "eso" {\n  default = "0.18.1"\n}\n',
    'main.tf': terraform(name, 'var.eso'),
  }),
  'Terraform local': (name) => ({
    'locals.tf': 'locals {\n  versions = { eso = "0.18.1" }\n}\n',
    'main.tf': terraform(name, '"v${local.versions.eso}"'),
  }),
  'Terraform tfvars': (name) => ({
    'terraform.tfvars': 'eso = "0.18.1"\n',
    'main.tf': `variable "eso" {\n  default = "0.9.0"\n}\n${terraform(name, 'var.eso')}`,
  }),
  'Terraform module': (name) => ({
    'live/main.tf': 'module "eso" {\n  source = "../modules/eso"\n  release = "0.18.1"\n}\n',
    'modules/eso/main.tf': terraform(name, 'var.release'),
  }),
  'Terraform for_each': (name) => ({
    'main.tf': `locals {\n  charts = { "${name}" = { version = "0.18.1" } }\n}\nresource "helm_release" "x" {\n  for_each = local.charts\n  chart = each.key\n  version = each.value.version\n}\n`,
  }),
};

describe.each(Object.entries(ways))('%s', (_, filesFor) => {
  test('pins the release, on the line that holds the version', async () => {
    const files = filesFor(eso);
    const [path] = Object.keys(files);
    const line =
      contentOf(files[path])
        .split('\n')
        .findIndex((text) => text.includes('0.18.1')) + 1;
    const { pinned, resources } = await snapshotOf({ ...files, 'db/secret.yaml': externalSecret() });
    expect(pinned.inForce.map(({ releases, site }) => [releases, placeOf(site)])).toEqual([
      [['0.18.1'], `${path}:${line}`],
    ]);
    expect(resources.map(({ installation }) => installation.releases)).toEqual([['0.18.1']]);
  });

  test('pins nothing under a similar name', async () => {
    expect(await pinsIn(filesFor('external-secrets-stores'))).toEqual([]);
  });
});

test.each([
  ['sops-secrets-operator', '0.9.0', '0.3.0'],
  ['sealed-secrets', '2.18.6', '0.37.0'],
  ['cert-manager', 'v1.18.0', '1.18.0'],
  [eso, '0.16.x', '0.16.0..0.16.2'],
  [eso, '>=0.15.0, <0.17.0', '0.15.0..0.16.2'],
  [eso, '0.18.1@sha256:abc', '0.18.1'],
  [eso, '99.1.0', '99.1.0'],
  [eso, '99.x', '99.0.0'],
  [eso, '0.0.1', '?'],
  [eso, undefined, '?'],
  [eso, '${NOWHERE}', '?'],
  [eso, '${NOWHERE:=0.16.1}', '0.16.1'],
])('chart %s %s is release %s', async (chart, version, release) => {
  expect(await pinsIn({ 'a.yaml': helmRelease(chart, version) })).toEqual([`${chart} ${release} a.yaml`]);
});

test('an open range admits the newest release', async () => {
  const { pinned } = await snapshotOf({ 'a.yaml': helmRelease(eso, '>=0.16.0') });
  expect(pinned.inForce[0].releases).toEqual(expect.arrayContaining(['0.16.0', '2.9.0']));
});

test('the nearest chart stands in for one past the catalog, and the report says so', async () => {
  const { pinned } = await snapshotOf({ 'a.yaml': helmRelease('sealed-secrets', '99.0.0') });
  expect(pinned.inForce[0].releases).toHaveLength(1);
  expect(pinned.notChecked).toEqual([{ file: 'a.yaml', reason: expect.stringContaining('stands in') }]);
});

test('a pin that does not parse is named, and another broken file is not', async () => {
  const withTabs = (chart) => contentOf(helmRelease(chart, '0.18.1')).replaceAll('  ', '\t');
  const { pinned } = await snapshotOf({ 'a.yaml': withTabs(eso), 'b.yaml': withTabs('podinfo') });
  expect(pinned.notChecked).toEqual([{ file: 'a.yaml', reason: expect.stringContaining('not valid YAML') }]);
});

test('an OLM channel moves on from its starting version', async () => {
  const name = 'external-secrets-operator';
  expect(await pinsIn({ 'a.yaml': subscription({ name, channel: 'stable' }) })).toEqual([`${eso} ? a.yaml`]);
  const { pinned } = await snapshotOf({ 'a.yaml': subscription({ name, startingCSV: `${name}.v0.9.1` }) });
  expect(pinned.inForce[0].releases).toEqual(expect.arrayContaining(['0.9.1', '2.9.0']));
});

describe('no pin', () => {
  const release = helmRelease(eso, '0.18.1');
  test.each(
    Object.entries({
      'commented out': { 'a.yaml': contentOf(release).replace(/^/gm, '# ') },
      'left out of its kustomization': {
        'a.yaml': release,
        'kustomization.yaml': 'resources:\n  # - a.yaml\n  - b.yaml\n',
        'b.yaml': configMap('b', {}),
      },
      hidden: { '.backup/a.yaml': release },
      archived: { 'apps/archive/a.yaml': release },
      docs: { 'docs/a.yaml': release, 'README.md': contentOf(release) },
      fixture: { 'tool/testdata/a.yaml': release },
      'a chart of resources': { 'x/Chart.yaml': vendored('0.18.1'), 'x/templates/a.yaml': externalSecret() },
      'a new chart of the same name': { 'x/Chart.yaml': { name: eso, version: '0.1.0', appVersion: '1.16.0' } },
      'an own chart from a registry': {
        'x/Chart.yaml': { name: eso, version: '1.0.0' },
        'a.yaml': helmRelease(eso, '1.0.0'),
      },
      'a disabled dependency': {
        'x/Chart.yaml': wrapper('0.18.1', { condition: 'eso.enabled' }),
        'x/values.yaml': { eso: { enabled: false } },
      },
      'a helmfile release that is not installed': {
        'helmfile.yaml': { releases: [{ chart: `x/${eso}`, version: '0.18.1', installed: false }] },
      },
      'a namesake': {
        'a.yaml': application('x', {
          repoURL: 'https://ricoberger.github.io/helm-charts',
          chart: 'vault-secrets-operator',
          targetRevision: '1.0.0',
        }),
      },
      'Connect without its operator': { 'a.yaml': helmRelease('connect', '2.4.1') },
      'a webhook': { 'a.yaml': workload(esoImage('v0.18.1'), ['webhook']) },
    }),
  )('%s', async (_, files) => {
    expect(await pinsIn({ ...files, 'db/secret.yaml': externalSecret() })).toEqual([]);
  });

  test('an example governs its own folder only', async () => {
    const files = {
      'examples/eso.yaml': release,
      'examples/a.yaml': externalSecret({ name: 'inside' }),
      'apps/a.yaml': externalSecret({ name: 'outside' }),
    };
    expect(await releasesIn(files)).toEqual({ inside: ['0.18.1'], outside: ['?'] });
  });
});

describe('pins of one installation', () => {
  const db = { 'db/secret.yaml': externalSecret() };
  test.each(
    Object.entries({
      'a chart and what it rendered': {
        'eso/Chart.yaml': wrapper('0.18.1'),
        'eso/out/a.yaml': workload(esoImage('v0.18.1')),
      },
      'a range and what it rendered': {
        'eso/Chart.yaml': wrapper('0.18.x'),
        'eso/out/a.yaml': workload(esoImage('v0.18.1')),
      },
      'Flux and a stale bootstrap helmfile': {
        'k8s/eso.yaml': helmRelease(eso, '0.18.1'),
        'bootstrap/helmfile.yaml': { releases: [{ name: eso, version: '0.16.0' }] },
      },
      'a wrapper and a stale unpacked dependency': {
        'eso/Chart.yaml': wrapper('0.18.1'),
        [`eso/charts/${eso}/Chart.yaml`]: vendored('0.16.0'),
      },
      'a chart and a component that is not in use': {
        'eso/a.yaml': helmRelease(eso, '0.18.1'),
        'spare/a.yaml': workload(esoImage('v0.16.0')),
        'spare/kustomization.yaml': kustomization({ kind: 'Component', resources: ['a.yaml'] }),
      },
      'an image under an override': {
        'eso/base/a.yaml': workload(esoImage('v0.16.0')),
        'eso/base/kustomization.yaml': kustomization({
          resources: ['a.yaml'],
          images: [{ name: `ghcr.io/${eso}/${eso}`, newTag: 'v0.17.0' }],
        }),
        'eso/kustomization.yaml': kustomization({
          resources: ['base'],
          images: [{ name: `ghcr.io/${eso}/${eso}`, newTag: 'v0.18.1' }],
        }),
      },
      'a chart whose image is rebuilt under a commit': {
        [`eso/charts/${eso}/Chart.yaml`]: vendored('0.18.1'),
        'eso/kustomization.yaml': kustomization({
          helmCharts: [{ name: eso }],
          images: [{ name: `ghcr.io/${eso}/${eso}`, newTag: '81c0813' }],
        }),
      },
    }),
  )('agree: %s', async (_, files) => {
    expect(await releasesIn({ ...files, ...db })).toEqual({ db: ['0.18.1'] });
  });
});

describe('chart values', () => {
  const values = { crds: { unsafeServeV1Beta1: true } };
  const withFrom = (valuesFrom) => {
    const release = helmRelease(eso, '2.0.0');
    return { ...release, spec: { ...release.spec, valuesFrom } };
  };
  const installationIn = async (files, options = {}) =>
    (await snapshotOf({ ...files, 'db/secret.yaml': externalSecret() }, options)).resources[0].installation;

  test.each(
    Object.entries({
      inline: { 'a.yaml': helmRelease(eso, '2.0.0', values) },
      'a ConfigMap': {
        'a.yaml': withFrom([{ kind: 'ConfigMap', name: 'v' }]),
        'b.yaml': configMap('v', { 'values.yaml': contentOf(values) }),
      },
      'a target path': {
        'a.yaml': withFrom([{ kind: 'ConfigMap', name: 'v', valuesKey: 'on', targetPath: 'crds.unsafeServeV1Beta1' }]),
        'b.yaml': configMap('v', { on: 'true' }),
      },
      'a generated ConfigMap': {
        'eso/a.yaml': withFrom([{ kind: 'ConfigMap', name: 'v' }]),
        'eso/helm/v.yaml': values,
        'eso/kustomization.yaml': kustomization({
          resources: ['a.yaml'],
          configMapGenerator: [{ name: 'v', files: ['values.yaml=./helm/v.yaml'] }],
        }),
      },
      'Argo CD text': { 'a.yaml': application(eso, argoChart('2.0.0', { values: contentOf(values) })) },
      'Argo CD parameters': {
        'a.yaml': application(
          eso,
          argoChart('2.0.0', { parameters: [{ name: 'crds.unsafeServeV1Beta1', value: 'true' }] }),
        ),
      },
      'another source': {
        'a.yaml': application(eso, undefined, {
          sources: [argoChart('2.0.0', { valueFiles: ['$own/eso/v.yaml'] }), { repoURL, ref: 'own' }],
        }),
        'eso/v.yaml': values,
      },
      'a wrapper with an alias': {
        'eso/Chart.yaml': wrapper('2.0.0', { alias: 'eso' }),
        'eso/values.yaml': { eso: values },
      },
      Kustomize: {
        'eso/kustomization.yaml': kustomization({
          helmCharts: [{ name: eso, repo: 'x', version: '2.0.0', valuesFile: 'v.yaml' }],
        }),
        'eso/v.yaml': values,
      },
      helmfile: {
        'helmfile.yaml': { releases: [{ chart: `x/${eso}`, version: '2.0.0', values: ['v.yaml'] }] },
        'v.yaml': values,
      },
      'Terraform set': {
        'main.tf': terraform(eso, '"2.0.0"', 'set {\n name = "crds.unsafeServeV1Beta1"\n value = true\n}'),
      },
      'Terraform yamlencode': {
        'main.tf': terraform(eso, '"2.0.0"', 'values = [yamlencode({ crds = { unsafeServeV1Beta1 = true } })]'),
      },
      'Terraform file': {
        'main.tf': terraform(eso, '"2.0.0"', 'values = [file("${path.module}/v.yaml")]'),
        'v.yaml': values,
      },
    }),
  )('turn an API version on: %s', async (_, files) => {
    expect((await installationIn(files)).served).toEqual({ 'external-secrets.io/v1beta1': true });
  });

  test('do not where the chart lacks the switch, or a wrapper puts it outside the dependency', async () => {
    expect((await installationIn({ 'a.yaml': helmRelease(eso, '0.18.1', values) })).served).toBeUndefined();
    expect(
      (await installationIn({ 'eso/Chart.yaml': wrapper('2.0.0'), 'eso/values.yaml': values })).served,
    ).toBeUndefined();
  });

  test('still count when --operator gives the release', async () => {
    const installation = await installationIn(
      { 'a.yaml': helmRelease(eso, '0.16.2', values) },
      { operators: { [eso]: '2.0.0' } },
    );
    expect(installation).toMatchObject({ releases: ['2.0.0'], served: { 'external-secrets.io/v1beta1': true } });
  });

  test('choose the image, but not the CRDs', async () => {
    const installation = await installationIn({ 'a.yaml': helmRelease(eso, '0.16.2', { image: { tag: 'v0.17.0' } }) });
    expect(installation).toMatchObject({ releases: ['0.17.0'], crdReleases: ['0.16.2'] });
    expect(
      await pinsIn({ 'a.yaml': helmRelease('connect', '2.4.1', { operator: { create: true, version: '1.8.0' } }) }),
    ).toEqual(['onepassword-operator 1.8.0 a.yaml']);
  });

  test('switch the CRDs off, and keep them', async () => {
    const annotations = { 'helm.sh/resource-policy': 'keep' };
    const off = await installationIn({
      'a.yaml': helmRelease(eso, '0.18.1', { installCRDs: false, crds: { annotations } }),
    });
    expect(off).toMatchObject({
      installsCrds: false,
      pins: [{ crds: { installed: false, keptByHelm: true, keptByArgo: false } }],
    });
    expect(await installationIn({ 'a.yaml': helmRelease(eso, '0.18.1') })).toMatchObject({
      installsCrds: true,
      pins: [{ crds: { installed: true, keptByHelm: false } }],
    });
  });

  test("switch one kind's CRD off", async () => {
    const crds = { createPushSecret: false, createClusterSecretStore: true };
    const { pins } = await installationIn({ 'a.yaml': helmRelease(eso, '0.18.1', { crds }) });
    expect([...pins[0].crds.omitted.keys()]).toEqual(['PushSecret']);
  });

  test('become flags, as do the arguments of a container', async () => {
    const flagsIn = async (pin) => (await snapshotOf({ 'a.yaml': pin })).pinned.inForce[0].flags;
    expect(
      await flagsIn(helmRelease('cert-manager', '1.18.0', { enableCertificateOwnerRef: true, extraArgs: ['--v=2'] })),
    ).toEqual(['--enable-certificate-owner-ref=true', '--v=2']);
    expect(await flagsIn(workload(esoImage('v0.18.1'), ['--concurrent', '2', '-debug']))).toEqual([
      '--concurrent=2',
      '--debug',
    ]);
  });
});

test('a file that is one list pins a chart only if its name says that it lists charts', async () => {
  const list = `- name: ${eso}\n  version: 0.17.0\n`;
  expect(await pinsIn({ 'charts.yaml': list, 'tools.yaml': list })).toEqual([`${eso} 0.17.0 charts.yaml`]);
});
