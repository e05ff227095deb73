import { describe, expect, test } from 'vitest';
import { externalSecret, helmRelease } from '../support/manifests';
import {
  application,
  applicationSet,
  argoChart,
  bumpsIn,
  configMap,
  eso,
  esoImage,
  fluxKustomization,
  kustomization,
  pinsIn,
  placeOf,
  releasesIn,
  snapshotOf,
  vendored,
  workload,
  wrapper,
} from './support';

const [older, newer, either] = ['0.16.2', '0.19.0', '0.16.2..0.19.0'];
const pin = (version) => helmRelease(eso, version);
const named = (name) => externalSecret({ name });
const patched = (version) =>
  kustomization({
    resources: ['../base'],
    patches: [
      { target: { kind: 'HelmRelease' }, patch: `- {op: replace, path: /spec/chart/spec/version, value: ${version}}` },
    ],
  });

describe('by paths', () => {
  test('stages match however they are spelt, and a shared file is ambiguous', async () => {
    expect(
      await releasesIn({
        'infra/staging/eso.yaml': pin(newer),
        'infra/production/eso.yaml': pin(older),
        'apps/stg/a.yaml': named('staging'),
        'apps/prod/letsencrypt-staging.yaml': named('production'),
        'apps/base/a.yaml': named('shared'),
        'apps/dev/a.yaml': named('elsewhere'),
        'apps/db-prod.yaml': named('file'),
      }),
    ).toEqual({ staging: [newer], production: [older], shared: [either], elsewhere: ['?'], file: [older] });
  });

  test('folders of any name tell pins apart, unless they only organise', async () => {
    expect(
      await releasesIn({ 'eu/eso/a.yaml': pin(newer), 'us/eso/a.yaml': pin(older), 'eu/db/a.yaml': named('db') }),
    ).toEqual({ db: [newer] });
    expect(
      await releasesIn({
        'apps/eso/a.yaml': pin(newer),
        'infra/eso/a.yaml': pin(older),
        'apps/db/a.yaml': named('db'),
      }),
    ).toEqual({ db: [either] });
  });

  test('a pin whose file is named after a stage is for that stage alone', async () => {
    const apps = { 'apps/staging/a.yaml': named('a'), 'apps/prod/a.yaml': named('b') };
    expect(await releasesIn({ ...apps, 'infra/eso-staging.yaml': pin(newer) })).toEqual({ a: [newer], b: ['?'] });
    expect(await releasesIn({ ...apps, 'argo/eso.yaml': application('eso-staging', argoChart(newer)) })).toEqual({
      a: [newer],
      b: ['?'],
    });
  });

  test("a wrapper's version holds for a stage without a values file", async () => {
    expect(
      await releasesIn({
        'eso/Chart.yaml': wrapper(older),
        'eso/values-prod.yaml': { a: 1 },
        'apps/dev/a.yaml': named('a'),
      }),
    ).toEqual({ a: [older] });
  });

  test('a general pin governs the stages that have none', async () => {
    expect(
      await releasesIn({
        'infra/eso.yaml': pin(older),
        'infra/staging/eso.yaml': pin(newer),
        'apps/staging/a.yaml': named('a'),
        'apps/prod/a.yaml': named('b'),
      }),
    ).toEqual({ a: [newer], b: [older] });
  });

  test("one cluster's pin says nothing of another, but a stage inside an app's name is no environment", async () => {
    expect(await releasesIn({ 'clusters/eu/eso.yaml': pin(newer), 'clusters/us/a.yaml': named('db') })).toEqual({
      db: ['?'],
    });
    expect(await releasesIn({ 'infra/prod/eso.yaml': pin(newer), 'apps/dev-portal/a.yaml': named('db') })).toEqual({
      db: [newer],
    });
  });

  test.each(
    Object.entries({
      'values files': {
        'eso/Chart.yaml': wrapper(older),
        'eso/values-staging.yaml': { [eso]: { image: { tag: newer } } },
        'eso/values-prod.yaml': { replicas: 2 },
      },
      'env files': { 'eso/a.yaml': pin('${ESO}'), 'staging.env': `ESO=${newer}`, 'prod.env': `ESO=${older}` },
      tfvars: {
        'tf/main.tf': `resource "helm_release" "x" {\n chart = "${eso}"\n version = var.eso\n}`,
        'tf/vars/staging.tfvars': `eso = "${newer}"`,
        'tf/vars/prod.tfvars': `eso = "${older}"`,
      },
      helmfile: {
        'helmfile.yaml': {
          environments: { staging: { values: [{ eso: newer }] }, prod: { values: [{ eso: older }] } },
          releases: [{ chart: `x/${eso}`, version: '{{ .Values.eso }}' }],
        },
      },
    }),
  )('%s give each stage its release', async (_, files) => {
    expect(await releasesIn({ ...files, 'apps/staging/a.yaml': named('a'), 'apps/prod/a.yaml': named('b') })).toEqual({
      a: [newer],
      b: [older],
    });
  });
});

const overlays = {
  'infra/base/eso.yaml': pin(older),
  'infra/base/kustomization.yaml': kustomization({ resources: ['eso.yaml'] }),
  'infra/staging/kustomization.yaml': patched(newer),
  'infra/production/kustomization.yaml': kustomization({ resources: ['../base'] }),
  'apps/base/db.yaml': named('db'),
  'apps/base/kustomization.yaml': kustomization({ resources: ['db.yaml'] }),
  'apps/staging/kustomization.yaml': kustomization({ resources: ['../base'] }),
  'apps/production/kustomization.yaml': kustomization({ resources: ['../base'] }),
};

test('a base under two overlays is in two environments, and a patch is a pin', async () => {
  expect(await releasesIn(overlays)).toEqual({ db: [older, newer] });
  expect(await pinsIn(overlays)).toEqual([
    `${eso} ${older} infra/base/eso.yaml`,
    `${eso} ${newer} infra/staging/kustomization.yaml`,
  ]);
});

describe('through Flux', () => {
  const clusters = {
    'clusters/one/all.yaml': [
      fluxKustomization('infra', './blue'),
      fluxKustomization('apps', './shop'),
      fluxKustomization('more', './nested'),
    ],
    'clusters/two/all.yaml': [fluxKustomization('infra', './green'), fluxKustomization('apps', './shop')],
    'blue/eso.yaml': pin(newer),
    'green/eso.yaml': pin(older),
    'shop/deep/db.yaml': named('db'),
    'nested/ks.yaml': fluxKustomization('mail', './mail', { targetNamespace: 'post' }),
    'mail/a.yaml': named('mail'),
  };

  test('entry points tie folders of any name, also when nested', async () => {
    expect(await releasesIn(clusters)).toEqual({ db: [older, newer], mail: [newer] });
  });

  test('each cluster is a unit of its own', async () => {
    const { resources } = await snapshotOf(clusters);
    const of = (name) => resources.filter((resource) => resource.name === name).map(({ target }) => target);
    expect(new Set(of('db').map(({ unit }) => unit)).size).toBe(2);
    expect(of('db').map(({ cluster }) => cluster)).toEqual(['clusters/one', 'clusters/two']);
    expect(of('mail')).toMatchObject([
      { cluster: 'clusters/one', namespace: 'post', gitops: { tool: 'flux', prune: true } },
    ]);
  });

  test('a patch or a substitution in one cluster moves only that cluster', async () => {
    const cluster = (spec) => [fluxKustomization('infra', './infra', spec), fluxKustomization('apps', './shop')];
    const shared = { 'shop/db.yaml': named('db'), 'clusters/two/all.yaml': cluster({}) };
    expect(
      await releasesIn({
        ...shared,
        'infra/eso.yaml': pin(older),
        'clusters/one/all.yaml': cluster({ patches: patched(newer).patches }),
      }),
    ).toEqual({ db: [older, newer] });
    const from = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'versions' }] } };
    expect(
      await releasesIn({
        ...shared,
        'infra/eso.yaml': pin('${ESO}'),
        'clusters/one/all.yaml': [...cluster(from), configMap('versions', { ESO: newer })],
        'clusters/two/all.yaml': [...cluster(from), configMap('versions', { ESO: older })],
      }),
    ).toEqual({ db: [older, newer] });
  });

  test('a Kustomization that applies itself, or two that apply each other, end', async () => {
    expect(
      await releasesIn({
        'a/ks.yaml': [fluxKustomization('self', './a'), fluxKustomization('b', './b')],
        'b/ks.yaml': fluxKustomization('a', './a'),
        'b/eso.yaml': pin(newer),
        'b/db.yaml': named('db'),
      }),
    ).toEqual({ db: expect.arrayContaining([newer]) });
  });

  test('variables in a path are those of the cluster', async () => {
    const cluster = (name, release) => ({
      [`clusters/${name}/sync.yaml`]: fluxKustomization('root', './shared', {
        postBuild: { substitute: { SITE: name === 'one' ? 'blue' : 'green' } },
      }),
      [`clusters/${name}/eso.yaml`]: pin(release),
    });
    expect(
      await releasesIn({
        ...cluster('one', newer),
        ...cluster('two', older),
        'shared/ks.yaml': fluxKustomization('apps', './apps/${SITE}'),
        'apps/blue/a.yaml': named('blue'),
        'apps/green/a.yaml': named('green'),
      }),
    ).toEqual({ blue: [newer], green: [older] });
  });

  test('a HelmRelease takes a local chart to its cluster', async () => {
    const release = helmRelease('./charts/shop');
    release.spec.chart.spec.sourceRef = { kind: 'GitRepository', name: 'flux-system' };
    expect(
      await releasesIn({
        'clusters/one/all.yaml': [pin(newer), { ...release, metadata: { name: 'shop' } }],
        'clusters/two/all.yaml': pin(older),
        'charts/shop/Chart.yaml': { name: 'shop', version: '1.0.0' },
        'charts/shop/templates/a.yaml': named('db'),
      }),
    ).toEqual({ db: [newer] });
  });

  test('an artifact may be pushed from a folder', async () => {
    expect(
      await releasesIn({
        'k8s/clusters/one/all.yaml': [
          pin(newer),
          fluxKustomization('shop', './shop', { sourceRef: { kind: 'OCIRepository', name: 'all' } }),
        ],
        'k8s/clusters/two/all.yaml': pin(older),
        'k8s/shop/a.yaml': named('db'),
      }),
    ).toEqual({ db: [newer] });
  });

  test('a bootstrapped cluster applies each resource once', async () => {
    expect(
      await releasesIn({
        'clusters/home/flux-system/sync.yaml': fluxKustomization('flux-system', './clusters/home'),
        'clusters/home/flux-system/kustomization.yaml': kustomization({ resources: ['sync.yaml'] }),
        'clusters/home/apps.yaml': fluxKustomization('apps', './apps'),
        'clusters/home/own.yaml': named('own'),
        'apps/all.yaml': [pin(newer), named('db')],
      }),
    ).toEqual({ db: [newer], own: [newer] });
  });
});

describe('through Argo CD', () => {
  const to = (server) => ({ destination: { server } });

  test('destinations tie Applications together', async () => {
    expect(
      await releasesIn({
        'argo/all.yaml': [
          application('a', argoChart(newer), to('https://a.example.com')),
          application('b', argoChart(older), to('https://b.example.com')),
          application('shop', { path: 'shop' }, to('https://b.example.com')),
          application('mail', { path: 'mail' }, to('https://c.example.com')),
        ],
        'shop/a.yaml': named('db'),
        'mail/a.yaml': named('mail'),
      }),
    ).toEqual({ db: [older], mail: ['?'] });
  });

  test('an operator in the one cluster governs all stages there', async () => {
    expect(
      await releasesIn({
        'argo/eso.yaml': application(eso, argoChart(newer)),
        'argo/shop-staging.yaml': application('shop-staging', { path: 'shop/staging' }),
        'shop/staging/a.yaml': named('db'),
      }),
    ).toEqual({ db: [newer] });
  });

  test('generators supply paths, versions and clusters', async () => {
    const elements = [
      { cluster: 'one', eso: newer },
      { cluster: 'two', eso: older },
    ];
    const destination = { destination: { name: '{{cluster}}' } };
    expect(
      await releasesIn({
        'argo/eso.yaml': applicationSet([{ list: { elements } }], 'eso-{{cluster}}', argoChart('{{eso}}'), destination),
        'argo/apps.yaml': applicationSet(
          [
            {
              matrix: {
                generators: [
                  { list: { elements } },
                  { git: { directories: [{ path: 'apps/*' }, { path: 'apps/off', exclude: true }] } },
                ],
              },
            },
          ],
          '{{path.basename}}-{{cluster}}',
          { path: '{{path}}' },
          destination,
        ),
        'apps/shop/a.yaml': named('db'),
        'apps/off/a.yaml': named('off'),
      }),
    ).toEqual({ db: [older, newer], off: [either] });
  });

  test('a path shows the names of clusters that only Argo CD knows, and a merge overrides values', async () => {
    const destination = { destination: { name: '{{name}}' } };
    const clusters = { clusters: { values: { eso: older } } };
    const merged = {
      merge: {
        mergeKeys: ['name'],
        generators: [clusters, { list: { elements: [{ name: 'one', 'values.eso': newer }] } }],
      },
    };
    expect(
      await releasesIn({
        'argo/eso.yaml': applicationSet([merged], 'eso-{{name}}', argoChart('{{values.eso}}'), destination),
        'argo/apps.yaml': applicationSet([{ clusters: {} }], 'apps-{{name}}', { path: 'sites/{{name}}' }, destination),
        'sites/one/a.yaml': named('a'),
        'sites/two/a.yaml': named('b'),
      }),
    ).toEqual({ a: [newer], b: [older] });
  });

  test('a file generator reads the version from the file', async () => {
    expect(
      await pinsIn({
        'argo/eso.yaml': applicationSet(
          [{ git: { files: [{ path: 'fleet/*/config.json' }] } }],
          '{{.path.basename}}',
          argoChart('{{ .versions.eso }}'),
        ),
        'fleet/one/config.json': `{"versions": {"eso": "${newer}"}}`,
      }),
    ).toEqual([`${eso} ${newer} fleet/one/config.json`]);
  });

  test('loose Applications are not certainly in one cluster', async () => {
    const { resources } = await snapshotOf({
      'argo/a.yaml': application('a', { path: 'a' }),
      'argo/b.yaml': application('b', { path: 'b' }),
      'a/x.yaml': named('x'),
      'b/x.yaml': named('x'),
    });
    expect(new Set(resources.map(({ target }) => target.cluster)).size).toBe(2);
  });
});

describe('precedence', () => {
  const files = { 'infra/eso.yaml': pin('0.15.1'), 'apps/a/x.yaml': named('a'), 'apps/b/x.yaml': named('b') };
  const config = (content) => ({ ...files, '.secrets-preflight.yml': content });
  const environments = [{ paths: ['apps/a'], operators: { [eso]: newer } }];
  const cluster = { crds: [], objects: [], notChecked: [], installed: [workload(esoImage('v1.0.0'))] };

  test('a path beats the top level, which beats the repository', async () => {
    expect(await releasesIn(config({ environments }))).toEqual({ a: [newer], b: ['0.15.1'] });
    expect(await releasesIn(config({ environments, operators: { [eso]: '0.16.x' } }))).toEqual({
      a: [newer],
      b: ['0.16.0..0.16.2'],
    });
  });

  test('--operator beats all', async () => {
    expect(await releasesIn(config({ environments }), { operators: { [eso]: '2.0.0' } })).toEqual({
      a: ['2.0.0'],
      b: ['2.0.0'],
    });
  });

  test('the longer path wins, and a path listed twice is in two environments', async () => {
    const wide = { paths: ['apps/**'], operators: { [eso]: older } };
    expect(await releasesIn(config({ environments: [wide, ...environments] }))).toEqual({ a: [newer], b: [older] });
    expect(
      (await releasesIn(config({ environments: [{ ...wide, paths: ['apps/b', 'apps/a'] }, ...environments] }))).a,
    ).toEqual([older, newer]);
  });

  test('a path of the config takes in what its overlays build', async () => {
    const content = { environments: [{ paths: ['apps/staging'], operators: { [eso]: '2.0.0' } }] };
    expect(await releasesIn({ ...overlays, '.secrets-preflight.yml': content })).toEqual({ db: [older, '2.0.0'] });
  });

  test('a pin of the config has its line', async () => {
    const { pinned } = await snapshotOf(config(`# releases\noperators:\n  ${eso}: ${newer}\n`));
    expect(pinned.inForce.map(({ site }) => placeOf(site))).toEqual(['.secrets-preflight.yml:3']);
  });

  test('the cluster only fills in', async () => {
    expect(await releasesIn({ 'x.yaml': named('a') }, {}, { cluster })).toEqual({ a: ['1.0.0'] });
    const { pinned, resources } = await snapshotOf(files, {}, { cluster });
    expect(resources[0].installation.releases).toEqual(['0.15.1']);
    expect(pinned.live).toMatchObject([{ releases: ['1.0.0'] }]);
  });
});

describe('bumps', () => {
  const up = [`${older} to ${newer}`];
  const charts = kustomization({ helmCharts: [{ name: eso }] });
  const config = (version) => ({ '.secrets-preflight.yml': { operators: { [eso]: version } } });

  test.each([
    ['in place', { 'a.yaml': pin(older) }, { 'a.yaml': pin(newer) }, up],
    ['down', { 'a.yaml': pin(newer) }, { 'a.yaml': pin(older) }, [`${newer} to ${older}`]],
    [
      'to another file and way',
      { 'flux/a.yaml': pin(older) },
      { 'flux/a.yaml': null, 'charts/eso/Chart.yaml': wrapper(newer) },
      up,
    ],
    [
      'a move alone',
      { 'flux/a.yaml': pin(older) },
      { 'flux/a.yaml': null, 'charts/eso/Chart.yaml': wrapper(older) },
      [],
    ],
    [
      'two pins together',
      { 'e/Chart.yaml': wrapper(older), 'e/out/a.yaml': workload(esoImage(older)) },
      { 'e/Chart.yaml': wrapper(newer), 'e/out/a.yaml': workload(esoImage(newer)) },
      up,
    ],
    ['in an env file', { 'a.yaml': pin('${V}'), '.env': `V=${older}` }, { '.env': `V=${newer}` }, up],
    ['production catches up', overlays, { 'infra/production/kustomization.yaml': patched(newer) }, up],
    ['an unrelated change to two stages', overlays, { 'apps/base/db.yaml': named('other') }, []],
    [
      'a newly vendored chart takes over a stage',
      {
        [`eso/base/charts/${eso}/Chart.yaml`]: vendored(older),
        'eso/base/kustomization.yaml': charts,
        'eso/staging/kustomization.yaml': kustomization({ resources: ['../base'] }),
        'eso/prod/kustomization.yaml': kustomization({ resources: ['../base'] }),
      },
      { [`eso/staging/charts/${eso}/Chart.yaml`]: vendored(newer), 'eso/staging/kustomization.yaml': charts },
      up,
    ],
    ['a stage leaves the general pin', { 'infra/a.yaml': pin(older) }, { 'infra/staging/a.yaml': pin(newer) }, up],
    ['a new cluster', { 'clusters/eu/a.yaml': pin(older) }, { 'clusters/us/a.yaml': pin(newer) }, []],
    ['a new cluster of another team', { 'team-a/a.yaml': pin(older) }, { 'team-b/a.yaml': pin(newer) }, []],
    [
      'a removed cluster',
      { 'clusters/eu/a.yaml': pin(older), 'clusters/us/a.yaml': pin(newer) },
      { 'clusters/eu/a.yaml': null },
      [],
    ],
    ['a first install', { 'x.yaml': named('a') }, { 'a.yaml': pin(newer) }, []],
    [
      'a chart under a fixed image',
      { 'a.yaml': helmRelease(eso, older, { image: { tag: older } }) },
      { 'a.yaml': helmRelease(eso, newer, { image: { tag: older } }) },
      up,
    ],
    ['between ranges', { 'a.yaml': pin('0.16.x') }, { 'a.yaml': pin('0.17.x') }, ['0.16.2 to 0.17.0']],
    ['a range narrowed', { 'a.yaml': pin('>=0.15.0') }, { 'a.yaml': pin(older) }, []],
    ['in the config', config(older), config(newer), up],
  ])('%s', async (_, before, changes, expected) => {
    expect(await bumpsIn(before, changes)).toEqual(expected);
  });

  test('--operator does not hide a bump, nor make one up', async () => {
    const options = { operators: { [eso]: newer } };
    expect(await bumpsIn({ 'a.yaml': pin(older) }, { 'a.yaml': pin(newer) }, options)).toEqual(up);
    expect(await bumpsIn({ 'x.yaml': named('a') }, {}, options)).toEqual([]);
  });
});

test('in a fleet, each environment has the release in its own folder', async () => {
  const releases = Array.from({ length: 40 }, (_, index) => `0.18.${index % 3}`);
  const files = releases.flatMap((release, index) => [
    [`envs/e${index}/infra/eso.yaml`, helmRelease(eso, release)],
    [`envs/e${index}/shop/db.yaml`, externalSecret({ name: `db${index}` })],
  ]);
  expect(await releasesIn(Object.fromEntries(files))).toEqual(
    Object.fromEntries(releases.map((release, index) => [`db${index}`, [release]])),
  );
});
