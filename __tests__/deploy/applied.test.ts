import { describe, expect, test } from 'vitest';
import { externalSecret, helmRelease, secret } from '../support/manifests';
import { checkChange, checkFiles, cli, contentOf, directoryWith, findingsFor } from '../support/repository';
import { consumerOf } from '../support/secrets';
import { application, fluxKustomization, kustomization, pinsIn, repoURL, snapshotOf } from './support';

const db = externalSecret();
const flux = (path = 'apps', spec = {}) => ({ 'clusters/one/apps.yaml': fluxKustomization('apps', path, spec) });
const argo = (directory, path = 'apps') => ({ 'argo/apps.yaml': application('apps', { repoURL, path, directory }) });
const chart = (condition, values) => ({
  'shop/Chart.yaml': { name: 'shop' },
  'shop/values.yaml': values,
  'shop/templates/db.yaml': `{{- ${condition} }}\n${contentOf(db)}{{- end }}\n`,
});
const subchart = (enabled) => ({
  'shop/Chart.yaml': { name: 'shop', dependencies: [{ name: 'db', condition: 'db.enabled' }] },
  'shop/values.yaml': { db: { enabled } },
  'shop/charts/db/Chart.yaml': { name: 'db' },
  'shop/charts/db/templates/db.yaml': db,
});
const unlisted = { 'apps/db.yaml': db, 'apps/kustomization.yaml': kustomization({ resources: [] }) };

test.each([
  ['a loose file', 'sometimes', { 'apps/db.yaml': db }],
  ['a file that Flux applies', 'always', { ...flux(), 'apps/db.yaml': db }],
  ['a fixture', 'aside', { 'pkg/testdata/db.yaml': db }],
  ['an example', 'aside', { 'examples/db.yaml': db }],
  ['a stand-in for CI', 'aside', { '.ci/db.yaml': db }],
  ['an example that Flux applies', 'always', { ...flux('examples'), 'examples/db.yaml': db }],
  [
    'an example that a script applies',
    'sometimes',
    { 'up.sh': 'kubectl apply -f examples/db.yaml', 'examples/db.yaml': db },
  ],
  ['an application named docs', 'sometimes', { 'apps/docs/db.yaml': db }],
  ['a stage named test', 'sometimes', { 'test/db.yaml': db, 'prod/README': '' }],
  ['a folder of tests', 'aside', { 'test/db.yaml': db, 'src/README': '' }],
  ['a hidden folder of manifests', 'sometimes', { '.k8s/db.yaml': db }],
  ['an unlisted file under Flux', 'unlisted', { ...flux(), ...unlisted }],
  ['an unlisted file where no tool is seen', 'sometimes', unlisted],
  [
    'a file that is commented out',
    'unlisted',
    { ...unlisted, 'apps/kustomization.yaml': 'resources: []\n# - ./db.yaml\n' },
  ],
  ['.sourceignore', 'excluded', { ...flux(), 'apps/db.yaml': db, 'apps/.sourceignore': 'db.*\n' }],
  ['.sourceignore of another folder', 'always', { ...flux(), 'apps/db.yaml': db, 'infra/.sourceignore': 'db.*\n' }],
  ['.sourceignore under Argo CD', 'always', { ...argo(), 'apps/db.yaml': db, '.sourceignore': 'db.*\n' }],
  ['exclude', 'excluded', { ...argo({ exclude: 'db.yaml' }), 'apps/db.yaml': db }],
  ['include', 'excluded', { ...argo({ include: 'web.yaml' }), 'apps/db.yaml': db }],
  ['a subfolder without recurse', 'excluded', { ...argo(), 'apps/db/db.yaml': db }],
  ['a subfolder with recurse', 'always', { ...argo({ recurse: true }), 'apps/db/db.yaml': db }],
  ['a subfolder of a root Application', 'sometimes', { ...argo(undefined, '.'), 'apps/db.yaml': db }],
  ['the skip marker', 'excluded', { ...argo(), 'apps/db.yaml': `# +argocd:skip-file-rendering\n${contentOf(db)}` }],
  ['a branch that is off', 'off', chart('if .Values.db.on', { db: { on: false } })],
  ['a branch that is on', 'sometimes', chart('if .Values.db.on', { db: { on: true } })],
  ['a negated branch', 'off', chart('if not .Values.on', { on: true })],
  ['one term of an and', 'off', chart('if and .Values.on (not .Values.old)', { on: true, old: true })],
  ['one term of an or', 'sometimes', chart('if or .Values.on .Values.old', { on: false, old: true })],
  ['an else', 'off', chart('if .Values.on }}{{ else', { on: true })],
  ['an empty loop', 'off', chart('range .Values.all', { all: [] })],
  ['a value that only the installer knows', 'sometimes', chart('if .Values.on', {})],
  [
    'a branch that one environment switches on',
    'sometimes',
    { ...chart('if .Values.on', { on: false }), 'shop/values-eu.yaml': { on: true } },
  ],
  [
    'a branch that the Application switches on',
    'always',
    {
      ...chart('if .Values.on', { on: false }),
      'argo/a.yaml': application('a', { repoURL, path: 'shop', helm: { valuesObject: { on: true } } }),
    },
  ],
  ['a dependency that is off', 'off', subchart(false)],
  ['a dependency that is on', 'sometimes', subchart(true)],
])('%s: %s', async (_, expected, files) => {
  const { resources } = await snapshotOf(files);
  expect(resources.map(({ leftOut, applied }) => leftOut ?? applied)).toEqual([expected]);
});

describe('what is not applied', () => {
  const broken = externalSecret({ spec: { refreshIntervall: '1h' } });
  const verdicts = ({ findings }) => findings.map(({ severity, status }) => `${severity} ${status}`);

  test('gets no error, whatever the config says, unless it is asked for by name', async () => {
    const files = { 'examples/db.yaml': broken, '.secrets-preflight.yml': { rules: { 'unknown-field': 'error' } } };
    expect(verdicts(await checkFiles(files))).toEqual(['notice new']);
    expect(verdicts(await checkFiles(files, { paths: ['examples'] }))).toEqual(['error new']);
  });

  test('pins nothing', async () => {
    expect(
      await pinsIn({
        ...flux(),
        'apps/eso.yaml': helmRelease('external-secrets', '0.17.0'),
        '.sourceignore': 'eso.yaml',
      }),
    ).toEqual([]);
  });

  test.each([
    [
      'is listed',
      { ...unlisted, 'apps/db.yaml': broken },
      { 'apps/kustomization.yaml': kustomization({ resources: ['db.yaml'] }) },
    ],
    ['gets an applier', { 'apps/db.yaml': broken }, flux()],
    ['moves to another stage', { 'staging/db.yaml': broken }, { 'staging/db.yaml': null, 'prod/db.yaml': broken }],
  ])('makes an old fault new when it %s', async (_, before, changes) => {
    expect(findingsFor(await checkChange(before, changes), 'unknown-field')).toMatchObject([
      { severity: 'error', status: 'new' },
    ]);
  });

  test('a fault that only moves within its environment stays old', async () => {
    const report = await checkChange(
      { 'prod/a/db.yaml': broken },
      { 'prod/a/db.yaml': null, 'prod/b/db.yaml': broken },
    );
    expect(verdicts(report)).toEqual(['error existing']);
  });

  test('a new password in the place of an old one is new', async () => {
    const holding = (password, team) => ({
      'db.yaml': secret({ metadata: { labels: { team } }, stringData: { password } }),
    });
    expect(verdicts(await checkChange(holding('q7Zt4Lm9Xw', 'a'), holding('Rb8Vn5Kc3p', 'a')))).toEqual([
      'warning new',
    ]);
    expect(verdicts(await checkChange(holding('q7Zt4Lm9Xw', 'a'), holding('q7Zt4Lm9Xw', 'b')))).toEqual([
      'warning existing',
    ]);
  });
});

describe('leaving the applied set', () => {
  const reader = { 'web/web.yaml': consumerOf('db'), 'clusters/one/web.yaml': fluxKustomization('web', 'web') };
  const before = { ...flux(), ...reader, 'apps/db.yaml': db, 'apps/other.yaml': secret({ name: 'other' }) };

  test.each([
    ['through .sourceignore', { '.sourceignore': 'db.yaml' }],
    ['with its Flux Kustomization', { 'clusters/one/apps.yaml': null }],
    ['into an example', { 'apps/db.yaml': null, 'examples/db.yaml': db }],
    [
      'into another cluster',
      { 'apps/db.yaml': null, 'two/db.yaml': db, 'clusters/two/apps.yaml': fluxKustomization('apps', 'two') },
    ],
  ])('%s deletes the Secret', async (_, changes) => {
    expect(findingsFor(await checkChange(before, changes), 'secret-deleted')).toMatchObject([
      { file: 'web/web.yaml', severity: 'error' },
    ]);
  });

  test('moving to another unit of the cluster does not', async () => {
    expect((await checkChange(before, { 'apps/db.yaml': null, 'web/db.yaml': db })).findings).toEqual([]);
  });
});

test.each([
  ['<TENANT_NAME>-db', {}, []],
  ['$TENANT-db', {}, []],
  ['<TENANT_NAME>-db', flux(), ['error']],
  ['<TENANT_NAME>-db', { 'up.sh': 'kubectl apply -f apps' }, ['error']],
])('the name %s is final only where a tool applies the file as it stands', async (name, others, expected) => {
  const report = await checkFiles({ ...others, 'apps/db.yaml': externalSecret({ name }) });
  expect(findingsFor(report, 'invalid-metadata').map(({ severity }) => severity)).toEqual(expected);
});

test('a kind in a comment names nothing', async () => {
  const report = await checkFiles({ 'values.yaml': 'hosts:\n  - {{ .host }}\n  # kind: SecretProviderClass\n: [\n' });
  expect([...report.findings, ...report.notChecked]).toEqual([]);
});

test('PREFLIGHT_DEBUG says why files and pins are passed over', () => {
  const cwd = directoryWith({
    ...flux(),
    'apps/db.yaml': db,
    'apps/eso.yaml': helmRelease('external-secrets', '0.17.0'),
    'vendor/db.yaml': db,
    '.sourceignore': 'apps/*.yaml',
    '.secrets-preflight.yml': { ignore: ['vendor'] },
  });
  const { stderr } = cli(cwd, ['check'], { env: { ...process.env, PREFLIGHT_DEBUG: '1' } });
  expect(stderr).toContain(
    '"apps/db.yaml": its ExternalSecret is not applied, because its GitOps tool is told to skip it',
  );
  expect(stderr).toContain('"apps/eso.yaml": its pin is passed over');
  expect(stderr).toContain('"vendor/db.yaml": it is ignored by the config');
  expect(cli(cwd, ['check']).stderr).toBe('');
});
