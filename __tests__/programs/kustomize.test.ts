import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { builtBy, comparable } from '../support/kustomize';
import { externalSecret, manifest, secret } from '../support/manifests';
import { contentOf, directoryWith } from '../support/repository';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = (arbitrary) => maybe(maybe(arbitrary));
const pick = fc.constantFrom;
const resources = {
  'db.yaml': externalSecret({ metadata: { labels: { tier: 'data' }, annotations: { wave: 1 } } }),
  'cache.yaml': [
    externalSecret({ name: 'cache', version: 'v1beta1', metadata: { namespace: undefined } }),
    manifest('external-secrets.io/v1', 'ClusterSecretStore', {
      name: 'vault',
      metadata: { namespace: undefined },
      spec: {},
    }),
  ],
  'token.yaml': `${contentOf(secret({ name: 'token' }))}stringData:\n  enabled: yes\n`,
};

const target = fc.record({
  kind: pick('ExternalSecret', 'ExternalSecret', '.*Secret'),
  group: maybe(pick('external-secrets.io')),
  version: maybe(pick('v1', 'v1beta1', 'v1.*')),
  name: maybe(pick('db', 'cache', 'a-db', 'd.*', 'db|cache')),
  namespace: seldom(pick('shop', 'default', 'one')),
  labelSelector: seldom(pick('tier=data', 'tier!=data', 'env in (x, y)', '!tier', 'tier,env')),
});
const operations = fc.array(
  pick(
    { op: 'replace', path: '/spec/data/0/remoteRef/key', value: 'other' },
    { op: 'replace', path: '/spec/refreshInterval', value: '5m' },
    { op: 'add', path: '/spec/data/-', value: { secretKey: 'last', remoteRef: { key: 'z' } } },
    { op: 'add', path: '/spec/data/0', value: { secretKey: 'first', remoteRef: { key: 'a' } } },
    { op: 'add', path: '/metadata/labels', value: { 'a/b': 'c' } },
    { op: 'add', path: '/metadata/annotations/a~1b', value: 'c' },
    { op: 'remove', path: '/spec/secretStoreRef/kind' },
    { op: 'copy', from: '/spec/secretStoreRef', path: '/spec/target' },
    { op: 'move', from: '/spec/data/0/remoteRef/key', path: '/spec/data/0/remoteRef/property' },
    { op: 'replace', path: '/apiVersion', value: 'external-secrets.io/v1' },
    { op: 'replace', path: '/metadata/name', value: 'renamed' },
  ),
  { minLength: 1, maxLength: 3 },
);
const body = pick(
  { spec: { refreshInterval: '1h' } },
  { spec: { data: [{ secretKey: 'only', remoteRef: { key: 'b' } }] } },
  { spec: { secretStoreRef: { kind: null }, target: { template: { type: 'Opaque' } } } },
  { spec: { secretStoreRef: { $patch: 'replace', name: 'other' } } },
  { spec: { secretStoreRef: { $patch: 'delete' } } },
  { metadata: { name: 'db', namespace: 'shop', labels: { tier: 'web', env: 'y' } } },
  { $patch: 'delete' },
);
const merge = body.map((fields) => ({ ...manifest('external-secrets.io/v1', 'ExternalSecret'), ...fields }));
const asText = (value) => JSON.stringify(value);
const layer = fc.record({
  namespace: maybe(pick('one', 'two')),
  namePrefix: maybe(pick('a-')),
  nameSuffix: maybe(pick('-z')),
  commonLabels: maybe(pick({ env: 'x' })),
  labels: maybe(pick([{ pairs: { team: 'shop' } }])),
  commonAnnotations: maybe(pick({ note: 'text' })),
  patches: maybe(
    fc.array(
      fc.oneof(
        fc.record({ target, patch: operations.map(asText) }),
        fc.record({ target, patch: merge.map(contentOf), options: maybe(pick({ allowNameChange: true })) }),
        fc.record({ patch: merge.map(contentOf) }),
        pick({ path: 'patch.yaml' }),
      ),
      { maxLength: 2 },
    ),
  ),
  patchesStrategicMerge: seldom(pick(['patch.yaml'])),
  patchesJson6902: seldom(
    operations.map((each) => [
      {
        target: { group: 'external-secrets.io', version: 'v1', kind: 'ExternalSecret', name: 'db' },
        patch: asText(each),
      },
    ]),
  ),
});

test('overlays give the same secret resources as kustomize build', async () => {
  const cases = fc.sample(fc.tuple(layer, layer, layer, merge), { seed: 4, numRuns: 300 });
  const files = cases.flatMap(([base, component, overlay, patch], index) =>
    Object.entries({
      ...Object.fromEntries(Object.entries(resources).map(([name, content]) => [`base/${name}`, content])),
      'base/kustomization.yaml': { resources: Object.keys(resources), ...base },
      'extra/kustomization.yaml': { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', ...component },
      'prod/kustomization.yaml': {
        [index % 5 ? 'resources' : 'bases']: ['../base'],
        components: index % 2 ? [] : ['../extra'],
        ...overlay,
      },
      ...Object.fromEntries(['base', 'extra', 'prod'].map((directory) => [`${directory}/patch.yaml`, patch])),
    }).map(([path, content]) => [`${index}/${path}`, content]),
  );
  const cwd = directoryWith(Object.fromEntries(files));
  const { overlays } = await builtBy(
    cwd,
    cases.map((_, index) => `${index}/prod`),
  );

  let compared = 0;
  for (const [directory, manifests] of overlays) {
    const real = spawnSync('kustomize', ['build', directory], { cwd, encoding: 'utf8' });
    expect(real.error).toBeUndefined();
    if (real.status !== 0) continue;
    compared++;
    const context = JSON.stringify(cases[Number.parseInt(directory)]);
    expect(comparable(manifests.map(({ value }) => value)), `${directory} ${context}`).toEqual(
      comparable(loadAll(real.stdout)),
    );
  }
  expect(compared).toBeGreaterThan(100);
});
