import { expect, test } from 'vitest';
import { contentOf } from '../support/repository';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { eso, pinsIn, placeOf, releasesIn, snapshotOf, wrapper } from './support';

const install = (version) =>
  `helm upgrade --install -n eso eso eso/external-secrets \\\n  --wait --version=${version}\n`;
const jinja = `{% if eso %}\n${contentOf(helmRelease(eso, '0.17.0'))}  values:\n    replicaCount: {{ replicas }}\n{% endif %}\n`;
const resourceSet = (version) =>
  manifest('fluxcd.controlplane.io/v1', 'ResourceSet', {
    spec: { inputs: [{ version }], resources: [helmRelease(eso, '<< inputs.version >>')] },
  });
const conditionalSource = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: eso}
spec:
  sources:
  {{- if .Values.eso }}
  - {chart: external-secrets, repoURL: 'https://charts.example', targetRevision: 0.17.0}
  {{- end }}
`;
const terraform = 'resource "helm_release" "eso" {\n  chart = "external-secrets"\n  version = "0.17.0"\n}\n';

test.each([
  ['a helm command', { 'install.sh': install('0.17.0') }, 'install.sh:2'],
  ['a variable of the script', { 'install.sh': `ESO=0.17.0\n${install('"$ESO"')}` }, 'install.sh:1'],
  ['a variable of make', { Makefile: `ESO ?= 0.17.0\nall:\n\t${install('$(ESO)')}` }, 'Makefile:1'],
  ['Jinja', { 'eso.yaml.j2': jinja }, 'eso.yaml.j2:11'],
  ['an input of a ResourceSet', { 'set.yaml': resourceSet('0.17.0') }, 'set.yaml:8'],
  [
    'a ResourceSet and an env file',
    { 'set.yaml': resourceSet('${ESO}'), 'versions.env': 'ESO=0.17.0\n' },
    'versions.env:1',
  ],
  [
    'a source inside a Helm if',
    { 'Chart.yaml': { name: 'apps' }, 'templates/eso.yaml': conditionalSource },
    'templates/eso.yaml:7',
  ],
  ['OpenTofu', { 'main.tofu': terraform }, 'main.tofu:3'],
])('%s pins the release', async (_, files, place) => {
  const { inForce } = (await snapshotOf(files)).pinned;
  expect(inForce.map(({ releases, site }) => `${releases} ${placeOf(site)}`)).toEqual([`0.17.0 ${place}`]);
});

test.each([
  ['a helm command', { 'install.sh': install('0.17.0') }],
  ['a Jinja template', { 'eso.yaml.j2': jinja }],
  ['a pin in a hidden folder', { '.argocd/eso.yaml': helmRelease(eso, '0.17.0') }],
])('%s counts only where nothing else pins the operator', async (_, files) => {
  const resource = { 'apps/db.yaml': externalSecret() };
  expect(await releasesIn({ ...files, ...resource })).toEqual({ db: ['0.17.0'] });
  expect(await releasesIn({ ...files, ...resource, 'infra/eso.yaml': helmRelease(eso, '0.16.2') })).toEqual({
    db: ['0.16.2'],
  });
});

test.each([
  ['a comment', { 'install.sh': `# ${install('0.17.0').replace('\\\n', '')}` }],
  ['a dry run', { 'install.sh': install('0.17.0 --dry-run') }],
  ['a script of the tests', { 'tests/install.sh': install('0.17.0') }],
])('%s pins nothing', async (_, files) => expect(await pinsIn(files)).toEqual([]));

test('the defaults of a chart that is only published are not taken as installed', async () => {
  const chart = { 'chart/Chart.yaml': wrapper('0.17.0'), 'chart/values.yaml': { [eso]: { installCRDs: false } } };
  const installsCrds = async (files) => (await snapshotOf(files)).pinned.inForce[0].crds.installed;
  expect(await installsCrds(chart)).toBe(false);
  expect(await installsCrds({ ...chart, Makefile: 'release:\n\thelm package chart\n' })).toBe(true);
});

test("an example goes by its own pin, and not by another example's for the same stage", async () => {
  const files = {
    'examples/a/infra/eso.yaml': helmRelease(eso, '0.17.0'),
    'examples/a/apps/production/db.yaml': externalSecret(),
    'examples/b/production/eso.yaml': helmRelease(eso, '2.9.0'),
  };
  expect(await releasesIn(files)).toEqual({ db: ['0.17.0'] });
});
