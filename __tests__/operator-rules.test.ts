import fc from 'fast-check';
import { expect, test } from 'vitest';
import { manifest } from './support/manifests';
import * as make from './support/operator-manifests';
import { checkChange } from './support/repository';

const { csi, mounted } = make;
const secretObjects = [{ secretName: 'db', type: 'Opaque', data: [{ objectName: 'db', key: 'password' }] }];
const valid = [
  make.awsSecret({ stringDataFrom: make.awsSource(), dataFrom: make.awsSource() }),
  make.sopsSecret({ data: { a: make.encrypted('YQ==') }, stringData: { b: make.encrypted('b') } }),
  make.cloudSecret({ labels: { a: 'b' }, ...make.rotating('3600s') }, { labels: { a: 'b' }, annotations: make.direct }),
  make.cloudVersion({ deletionPolicy: 'DELETE' }, make.direct),
  make.store(make.providers.doppler('eso'), {
    spec: { conditions: [{ namespaces: ['shop'], namespaceRegexes: ['a'] }] },
  }),
  make.fetching({ version: '1' }, { spec: { refreshInterval: '0', target: { deletionPolicy: 'Delete' } } }),
  make.clusterWide(make.templated('{{ .password }}', { template: { templateFrom: [{ literal: 'a: b' }] } })),
  make.generating(),
  make.sealedSecret({ template: { data: { a: '{{ .password }}' }, metadata: make.sealedAnnotations('patch') } }),
  csi.aws([mounted.aws({ objectAlias: 'db' })], {}, { secretObjects }),
  csi.azure([mounted.azure()], {}, { secretObjects }),
  make.vaultSecret({ vaultAuthRef: 'vault/main', version: 1 }),
  make.legacyExternalSecret('secretsManager', { versionId: 'a' }, { template: { data: { a: 'b' } } }),
  make.secretDefinition({ encoding: 'text' }),
  manifest('cert-manager.io/v1', 'Certificate', {
    spec: { secretName: 'a', duration: '1h', privateKey: { size: 2048 } },
  }),
];

const junk = fc.constantFrom(null, '', 'constructor', '${A}', '[', 0, true, [], [null], ['a'], [[]], {}, { a: null });

/** The value with junk in place of some of its parts. */
function spoilt(value) {
  if (typeof value !== 'object' || value === null) return fc.oneof({ arbitrary: fc.constant(value), weight: 4 }, junk);
  const parts = Array.isArray(value)
    ? fc.tuple(...value.map(spoilt))
    : fc.record(Object.fromEntries(Object.entries(value).map(([key, child]) => [key, spoilt(child)])), {
        noNullPrototype: true,
      });
  return fc.oneof({ arbitrary: parts, weight: 8 }, junk);
}

test('no malformed resource stops a run, on either side of a change', async () => {
  const nested = Object.keys(mounted).map((provider) =>
    spoilt([{ ...mounted[provider](''), jmesPath: [{ path: 'a' }], failoverObject: { objectName: 'a' } }]).map(
      (objects) => csi[provider](objects, {}, { secretObjects }),
    ),
  );
  const resources = fc.tuple(...valid.map((each) => spoilt(each.spec).map((spec) => ({ ...each, spec }))), ...nested);
  const filesOf = (seed) =>
    Object.fromEntries(fc.sample(resources, { seed, numRuns: 40 }).map((each, index) => [`${index}/all.yaml`, each]));
  const report = await checkChange(filesOf(1), filesOf(2));
  expect(report.summary.resources).toBe(40 * (valid.length + nested.length));
  expect(report.notChecked).toEqual([]);
});
