import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRelease } from '../../src/catalog/releases';
import { offsetOf } from '../../src/manifests/document';
import { readSnapshot } from '../../src/secrets/snapshot';
import { SourceFile } from '../../src/tree/source-file';
import { openWorkspace } from '../../src/run/workspace';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { contentOf, directoryWith } from '../support/repository';
import {
  application,
  applicationSet,
  argoChart,
  configMap,
  eso,
  esoImage,
  fluxKustomization,
  kustomization,
  vendored,
  workload,
  wrapper,
} from './support';

const values = { image: { tag: 'v0.18.1' }, installCRDs: true, extraArgs: { a: 'b' } };
const generators = [
  {
    matrix: {
      generators: [
        { list: { elements: [{ v: '0.18.1' }] } },
        { git: { directories: [{ path: 'apps/*' }], files: [{ path: '*/values.yaml' }] } },
      ],
    },
  },
  {
    merge: {
      mergeKeys: ['v'],
      generators: [{ clusters: { values: { a: '{{v}}' } } }, { list: { elements: [{ v: '0.17.0' }] } }],
    },
  },
];
const sound = {
  'flux/ks.yaml': fluxKustomization('infra', './infra', {
    postBuild: { substitute: { V: '0.18.1' }, substituteFrom: [{ name: 'v' }] },
    images: [{ name: eso, newTag: '1.0.0' }],
  }),
  'infra/release.yaml': helmRelease(eso, '${V}', values),
  'infra/cm.yaml': configMap('argocd-cm', { 'application.resourceTrackingMethod': 'label' }),
  'infra/oci.yaml': manifest('source.toolkit.fluxcd.io/v1', 'OCIRepository', {
    spec: { url: `oci://x/${eso}`, ref: { semver: '0.x' } },
  }),
  'argo/chart.yaml': application(
    eso,
    argoChart('0.18.x', { values: 'a: b', valueFiles: ['$v/a.yaml'], parameters: [{ name: 'a.b', value: 'c' }] }),
  ),
  'argo/app.yaml': application('db', {
    path: 'apps/db',
    directory: { include: '*.yaml', exclude: 'x' },
    kustomize: { images: [esoImage('v1.0.0')] },
  }),
  'argo/set.yaml': applicationSet(generators, '{{path.basename}}', argoChart('{{v}}')),
  'wrapper/Chart.yaml': wrapper('^0.18.0', { alias: 'a', condition: 'a.enabled' }),
  'wrapper/values.yaml': { a: values },
  'copy/Chart.yaml': vendored('0.18.1'),
  'k/kustomization.yaml': kustomization({
    helmCharts: [{ name: eso, version: '0.18.1', valuesInline: values }],
    resources: [`github.com/${eso}/${eso}?ref=v0.18.1`],
    images: [{ name: eso, newTag: 'v0.18.1' }],
  }),
  'olm.yaml': manifest('operators.coreos.com/v1alpha1', 'Subscription', {
    spec: { name: `${eso}-operator`, startingCSV: 'x.v0.9.1' },
  }),
  'workload.yaml': workload(esoImage('v0.18.1'), ['--a', 'b']),
  'helmfile.yaml': {
    environments: { a: { values: [{ v: '1.0.0' }] } },
    releases: [{ chart: `x/${eso}`, version: '{{ .Values.v }}', set: [{ name: 'a', value: 1 }] }],
  },
};

const pathsIn = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? [path, ...Object.entries(value).flatMap(([key, child]) => pathsIn(child, [...path, key]))]
    : [path];

const hostile = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    '',
    '*',
    '**',
    '[',
    '{{',
    '{{v}}',
    '${V}',
    '${',
    '..',
    '/',
    '.',
    '__proto__',
    'constructor',
    '>=',
    '1.2.3-',
    '01.2.3',
    `${'9'.repeat(20)}.0.0`,
    '>=9007199254740991.0.0',
    'a: [',
    eso,
  ),
);
const damage = fc.tuple(fc.constantFrom(...pathsIn(sound).filter((path) => path.length > 1)), hostile);

test('whatever stands in a field, pins are releases with a place and every resource is deployed', async () => {
  const { settings } = await openWorkspace({ cwd: directoryWith() });
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 8 }), async (damages) => {
    const files = JSON.parse(JSON.stringify(sound));
    for (const [path, value] of damages) {
      const parent = path.slice(0, -1).reduce((at, key) => at?.[key], files);
      if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = structuredClone(value);
    }
    const entries = Object.entries({ ...files, 'apps/db/secret.yaml': externalSecret() });
    const { pinned, resources } = await readSnapshot(
      new Map(entries.map(([path, content]) => [path, SourceFile.of(path, contentOf(content))])),
      settings,
    );
    for (const { releases, site } of pinned.inForce) {
      expect(releases.filter((release) => parseRelease(release) !== release)).toEqual([]);
      expect(offsetOf(site)).toBeGreaterThanOrEqual(0);
    }
    expect(resources.length).toBeGreaterThan(0);
    for (const { installation } of resources) expect(installation.releases.length).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
}, 120_000);
