import { expect, test } from 'vitest';
import { verdicts } from '../support/crds';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { checkChange, checkFiles, contentOf, findingsFor } from '../support/repository';
import { ruleCases } from '../support/rule-cases';

const rule = 'api-version-unserved';
const beta = (name = 'db') => externalSecret({ version: 'v1beta1', name });
const current = (name) => externalSecret({ name });
const pinnedAt = (release, values?) => ({ 'eso.yaml': helmRelease('external-secrets', release, values) });
const pushSecret = (version) =>
  manifest(`external-secrets.io/${version}`, 'PushSecret', {
    spec: { secretStoreRefs: [{ name: 'vault' }], selector: { secret: { name: 'db' } } },
  });

ruleCases(rule, 'external-secrets', [
  ['a version that is no longer served', 'error refused', beta(), { release: '0.17.0', says: '0.5.0 to 0.16.2' }],
  ['the last release that serves it', 'none', beta(), { release: '0.16.2' }],
  ['a version that is not served yet', 'error refused', current('db'), { release: '0.15.1', says: 'added in 0.16.0' }],
  [
    'a kind that the release lacks',
    'error refused',
    pushSecret('v1alpha1'),
    { release: '0.6.0', says: 'added in 0.7.0' },
  ],
  [
    'a version that this kind never had',
    'error refused',
    pushSecret('v1'),
    { says: 'Use `external-secrets.io/v1alpha1`' },
  ],
  ['an old version under an unknown release', 'none', beta()],
  ['one old version among new ones', 'warning refused', [beta(), current('a'), current('b')]],
  ['one new version among old ones', 'none', [beta('a'), beta('b'), current('c')]],
  [
    'versions that no release serves together',
    'warning refused, warning refused',
    [...['a', 'b'].map((name) => externalSecret({ version: 'v1alpha1', name, spec: { target: {} } })), current('c')],
  ],
  [
    'a chart value that serves it again',
    'none',
    { ...pinnedAt('2.0.0', { crds: { unsafeServeV1Beta1: true } }), 'db.yaml': beta() },
  ],
  [
    'a chart that leaves the CRDs out',
    'warning refused',
    { ...pinnedAt('2.0.0', { installCRDs: false }), 'db.yaml': beta() },
  ],
  ['a range that only partly serves it', 'warning refused', { ...pinnedAt('>=0.16.0 <0.18.0'), 'db.yaml': beta() }],
  ['a dropped version past the catalog', 'error refused', beta(), { release: '99.0.0' }],
  ['a new version past the catalog', 'warning refused', externalSecret({ version: 'v2' }), { release: '99.0.0' }],
]);

test.each([
  ['by default', undefined, 'error'],
  ['by a value', { installCRDs: false }, 'warning'],
])('a bump of a chart that leaves its CRDs out %s', async (_, values, severity) => {
  const chartAt = (version) => ({ 'cert-manager.yaml': helmRelease('cert-manager', version, values) });
  const certificate = manifest('cert-manager.io/v1alpha2', 'Certificate', {
    spec: { secretName: 'tls', dnsNames: ['example.com'], issuerRef: { name: 'ca' } },
  });
  const report = await checkChange({ ...chartAt('1.5.5'), 'tls.yaml': certificate }, chartAt('1.7.0'));
  expect(findingsFor(report, rule)).toMatchObject([{ severity, file: 'tls.yaml' }]);
});

test('a bump breaks files that are not in the diff, with one cause and the pin as a related location', async () => {
  const report = await checkChange(
    { ...pinnedAt('0.16.2'), 'a.yaml': beta('a'), 'b.yaml': beta('b') },
    pinnedAt('0.17.0'),
  );
  const found = findingsFor(report, rule);
  expect(verdicts(report, rule)).toEqual(['error refused a.yaml', 'error refused b.yaml']);
  expect(found[0]).toMatchObject({
    line: 1,
    column: 13,
    fix: 'safe',
    cause: found[1].cause,
    related: [{ file: 'eso.yaml' }],
  });
});

test.each([
  ['.Capabilities.APIVersions.Has "external-secrets.io/v1"', []],
  ['.Values.current', ['warning refused shop/templates/db.yaml']],
])('an old version in the other branch of `%s`', async (condition, expected) => {
  const choice = `{{- if ${condition} }}\napiVersion: external-secrets.io/v1\n{{- else }}\n$&\n{{- end }}`;
  const files = {
    ...pinnedAt('0.17.0'),
    'shop/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
    'shop/templates/db.yaml': contentOf(beta()).replace(/^apiVersion.*/, choice),
  };
  expect(verdicts(await checkFiles(files), rule)).toEqual(expected);
});

test('a kind that moved to another group is sent there', async () => {
  const certificate = manifest('certmanager.k8s.io/v1alpha1', 'Certificate', { spec: {} });
  const report = await checkFiles({ 'tls.yaml': certificate }, { operators: { 'cert-manager': '1.15.0' } });
  expect(findingsFor(report, rule)).toMatchObject([
    { severity: 'error', advice: expect.stringContaining('`cert-manager.io/v1`') },
  ]);
});

test("a resource inside a chart's values is seen", async () => {
  const files = { ...pinnedAt('0.17.0'), 'app.yaml': helmRelease('shop', '1.0.0', { extraObjects: [beta()] }) };
  expect(verdicts(await checkFiles(files), rule)).toEqual(['error refused app.yaml']);
});
