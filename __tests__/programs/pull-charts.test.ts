import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../src/run/check';
import { serveCharts } from '../support/chart-servers';
import { manifest } from '../support/manifests';
import { directoryWith, repositoryWith } from '../support/repository';
import { cliAsync, freePort, listen } from '../support/servers';

/** A database whose password is in the Secret that `auth.FIELD` names, or else in one that it makes. */
const database = (version, { key = 'password', field = 'existingSecret' } = {}) => ({
  'Chart.yaml': { apiVersion: 'v2', name: 'database', version },
  'values.yaml': { auth: {}, user: 'admin' },
  'templates/server.yaml': `apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  template:
    spec:
      containers:
        - name: server
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef:
                  name: {{ tpl (.Values.auth.${field} | default "{{ .Release.Name }}-login") . }}
                  key: {{ .Values.auth.key | default "${key}" }}
`,
  'templates/secret.yaml': `{{- if not .Values.auth.${field} }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-login
  labels:
    helm.sh/chart: database-{{ .Chart.Version }}
data:
  ${key}: {{ randAlphaNum 16 | b64enc }}
  default-password: {{ "Zk3v9Qp1Lm8Xw2Rt" | b64enc }}
{{- end }}
`,
});

let served;
const home = mkdtempSync(join(tmpdir(), 'preflight-charts-'));
beforeAll(async () => {
  served = await serveCharts(home, [
    database('1.0.0'),
    database('1.1.0'),
    database('2.0.0', { key: 'admin-password' }),
    database('3.0.0', { field: 'secretName' }),
  ]);
});
afterAll(() => {
  served?.close();
  rmSync(home, { recursive: true });
});
beforeEach(() => {
  vi.stubEnv('XDG_CACHE_HOME', directoryWith());
  served.requests.length = 0;
});
afterEach(() => vi.unstubAllEnvs());

const inShop = (apiVersion, kind, name, spec) => manifest(apiVersion, kind, { name, namespace: 'shop', spec });
const secretWith = (secretKey) =>
  inShop('external-secrets.io/v1', 'ExternalSecret', 'db', {
    secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' },
    data: [{ secretKey, remoteRef: { key: 'shop/db' } }],
  });
const source = (kind, spec) => inShop('source.toolkit.fluxcd.io/v1', kind, 'charts', spec);
const helmRelease = (spec, name = 'db') => inShop('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, spec);
const chartSpec = (version) => ({
  spec: { chart: 'database', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } },
});
const chartRef = { kind: 'OCIRepository', name: 'charts' };
const application = (repoURL, targetRevision, valuesObject) =>
  manifest('argoproj.io/v1alpha1', 'Application', {
    name: 'db',
    spec: {
      source: { repoURL, chart: 'database', targetRevision, helm: { valuesObject } },
      destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
    },
  });
const flux = (version, values, url = served.url, more = {}) => ({
  'shop/source.yaml': source('HelmRepository', { url }),
  'shop/release.yaml': helmRelease({ chart: chartSpec(version), values, ...more }),
});
const wrapper = (repository, version, values) => ({
  'shop/Chart.yaml': {
    apiVersion: 'v2',
    name: 'shop',
    version: '0.1.0',
    dependencies: [{ name: 'database', alias: 'db', repository, version }],
  },
  'shop/values.yaml': { db: values },
  'shop.yaml': manifest('argoproj.io/v1alpha1', 'Application', {
    name: 'shop',
    spec: { source: { repoURL: 'https://example.com/repo.git', path: 'shop' }, destination: { namespace: 'shop' } },
  }),
});

const installs = {
  'a HelmRelease': flux,
  'a HelmRelease, from a registry': (version, values) => flux(version, values, `oci://${served.registry}`),
  'an OCIRepository': (tag, values) => ({
    'shop/source.yaml': source('OCIRepository', { url: `oci://${served.registry}/database`, ref: { tag } }),
    'shop/release.yaml': helmRelease({ chartRef, values }),
  }),
  'a HelmRelease with values in a ConfigMap': (version, values) => ({
    ...flux(version, undefined, served.url, { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }),
    'shop/values.yaml': values,
    'shop/kustomization.yaml': {
      resources: ['source.yaml', 'release.yaml', 'secret.yaml'],
      configMapGenerator: [{ name: 'values', files: ['values.yaml'] }],
    },
  }),
  'an Application': (version, values) => ({ 'shop/app.yaml': application(served.url, version, values) }),
  'an Application, from a registry': (version, values) => ({
    'shop/app.yaml': application(served.registry, version, values),
  }),
  helmCharts: (version, valuesInline) => ({
    'shop/kustomization.yaml': {
      namespace: 'shop',
      resources: ['secret.yaml'],
      helmCharts: [{ name: 'database', repo: served.url, version, releaseName: 'db', valuesInline }],
    },
  }),
  'a dependency': (version, values) => wrapper(served.url, version, values),
  'a dependency, from a registry': (version, values) => wrapper(`oci://${served.registry}`, version, values),
};

const existing = { auth: { existingSecret: 'db' } };
const withSecret = (key, files) => ({
  ...files,
  [files['shop/Chart.yaml'] ? 'shop/templates/secret.yaml' : 'shop/secret.yaml']: secretWith(key),
});

/** Each new error and warning with the text of its line, and the report. */
async function run(files, changes, options = { pullCharts: true }) {
  const cwd = changes ? repositoryWith(files, changes) : directoryWith(files);
  const report = await check({ cwd, base: changes && 'HEAD', operators: { 'external-secrets': '0.17.0' }, ...options });
  const found = report.findings
    .filter(({ status, severity }) => status === 'new' && severity !== 'notice')
    .map(
      ({ severity, file, line }) => `${severity} ${readFileSync(join(cwd, file), 'utf8').split('\n')[line - 1].trim()}`,
    );
  return { ...report, found, reasons: report.notChecked.map(({ reason }) => reason) };
}
const archivesPulled = () => served.requests.map(({ url }) => url).filter((url) => url.endsWith('.tgz'));

describe.each(Object.entries(installs))('%s', (_, install) => {
  test('a wrong implied key is found at the values, and the right one passes', async () => {
    const wrong = await run(withSecret('pass', install('1.0.0', existing)));
    const right = await run(withSecret('password', install('1.0.0', existing)));
    expect([wrong.found, right.found, right.reasons]).toEqual([['error existingSecret: db'], [], []]);
  });

  test('a bump that renames the key is found at the version', async () => {
    const base = withSecret('password', install('1.0.0', existing));
    expect((await run(base, install('2.0.0', existing))).found).toEqual([
      expect.stringMatching(/^error \w+: 2\.0\.0$/),
    ]);
    const harmless = await run(base, install('1.1.0', existing));
    expect([harmless.found, harmless.plan]).toEqual([[], []]);
  });

  test('without the option a bump is listed as not checked, and nothing is downloaded', async () => {
    const report = await run(withSecret('password', install('1.0.0', existing)), install('2.0.0', existing), {
      render: true,
    });
    expect(report.reasons).toContain(
      'the change touches the remote chart database, which is read only with --pull-charts',
    );
    expect([report.found, served.requests]).toEqual([[], []]);
  });
});

describe('what a chart prints', () => {
  const reader = (key) => ({
    'shop/web.yaml': inShop('v1', 'Pod', 'web', {
      containers: [{ name: 'web', env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'db-login', key } } }] }],
    }),
  });

  test('its own Secret has keys, and its default values are not in Git', async () => {
    const [wrong, right] = [
      await run(flux('1.0.0'), reader('pass')),
      await run({ ...flux('1.0.0'), ...reader('password') }),
    ];
    expect([wrong.findings.map(({ severity, file }) => `${severity} ${file}`), right.findings]).toEqual([
      ['error shop/web.yaml'],
      [],
    ]);
  });

  test('a bump that renames a key of its own Secret breaks the reader, and is in the plan', async () => {
    const report = await run({ ...flux('1.0.0'), ...reader('password') }, flux('2.0.0'));
    expect(report.summary.errors).toBe(1);
    expect(report.plan).toMatchObject([
      { name: 'db-login', keys: { added: ['admin-password'], removed: ['password'] } },
    ]);
  });

  test('a harmless bump leaves its own Secret out of the plan', async () => {
    expect((await run(flux('1.0.0'), flux('1.1.0'))).plan).toEqual([]);
  });

  test('a key in the values is found at its own line', async () => {
    const values = { auth: { existingSecret: 'db', key: 'pasword' } };
    expect((await run(withSecret('password', flux('1.0.0', values)))).found).toEqual(['error key: pasword']);
  });

  test('so is a name that the chart runs as a template', async () => {
    const values = { auth: { existingSecret: '{{ .Release.Name }}' } };
    expect((await run(withSecret('pass', flux('1.0.0', values)))).found).toEqual([
      expect.stringMatching(/^error existingSecret/),
    ]);
  });

  test('a post-renderer or values from a Secret make it a doubt', async () => {
    const postRenderers = [
      { kustomize: { patches: [{ patch: '[{op: remove, path: /spec/template/spec/containers/0/env}]' }] } },
    ];
    for (const more of [{ postRenderers }, { valuesFrom: [{ kind: 'Secret', name: 'more', optional: true }] }]) {
      const report = await run(withSecret('pass', flux('1.0.0', existing, served.url, more)));
      expect(report.found).toEqual(['warning existingSecret: db']);
    }
  });
});

describe('chart-value-ignored', () => {
  const ignoredIn = ({ findings }) => findings.filter(({ rule }) => rule === 'chart-value-ignored');

  test.each([
    ['a HelmRelease', flux],
    ['a dependency', installs['a dependency']],
  ])('a misplaced value of %s, though the release has the same name', async (_, install) => {
    const report = await run(withSecret('password', install('1.0.0', { existingSecret: 'db' })));
    expect([report.found, ignoredIn(report).length]).toEqual([['warning existingSecret: db'], 1]);
  });

  test('a part that the values switch off is passed over', async () => {
    const values = { ...existing, metrics: { enabled: false, existingSecret: 'db' } };
    expect((await run(withSecret('password', flux('1.0.0', values)))).found).toEqual([]);
  });

  test('a bump that renames the value', async () => {
    const report = await run(withSecret('password', flux('1.0.0', existing)), flux('3.0.0', existing));
    expect([report.found, ignoredIn(report).length]).toEqual([['warning version: 3.0.0'], 1]);
  });
});

describe('what is pulled', () => {
  const other = { 'other/release.yaml': helmRelease({ chart: chartSpec('3.0.0') }, 'other') };

  test('only what the change reaches', async () => {
    const base = { ...withSecret('password', flux('1.0.0', existing)), ...other };
    await run(base, { 'README.md': 'text' });
    expect(served.requests).toEqual([]);
    const renamed = await run(base, { 'shop/secret.yaml': secretWith('pass') });
    expect([renamed.summary.errors, archivesPulled()]).toEqual([1, ['/database-1.0.0.tgz']]);
  });

  test('an overlay that builds a Secret alike on both sides reaches nothing', async () => {
    const kustomization = { namespace: 'other', resources: ['source.yaml', 'release.yaml', 'secret.yaml'] };
    await run(
      { ...withSecret('password', flux('1.0.0', existing)), 'shop/kustomization.yaml': kustomization },
      { 'a.yaml': 'a: b' },
    );
    expect(served.requests).toEqual([]);
  });

  test('a version comes from the cache the second time, and a range never does', async () => {
    for (const version of ['1.0.0', '1.0.0', '1.x', '1.x']) await run(flux(version));
    expect(archivesPulled()).toEqual(['/database-1.0.0.tgz', '/database-1.1.0.tgz', '/database-1.1.0.tgz']);
  });

  test('a digest wins over the tag', async () => {
    const ref = { tag: '1.0.0', digest: await served.digestOf('database', '2.0.0') };
    const files = {
      'shop/source.yaml': source('OCIRepository', { url: `oci://${served.registry}/database`, ref }),
      'shop/release.yaml': helmRelease({ chartRef, values: existing }),
    };
    expect((await run(withSecret('password', files))).summary.errors).toBe(1);
  });

  test('a chart that cannot be had is listed, and its Secret does not count as deleted', async () => {
    const gone = await run(flux('1.0.0'), flux('9.0.0'));
    const down = await run(flux('1.0.0', {}, `http://user:hunter2@127.0.0.1:${await freePort()}`));
    expect([gone.found, gone.plan, ...gone.reasons, ...down.reasons]).toEqual([
      [],
      [],
      'the remote chart database was not rendered, since its repository does not have it in that version',
      'the remote chart database was not rendered, since its repository cannot be reached',
    ]);
  });

  test("the user's logins are not sent", async () => {
    const registry = await listen((_, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end(),
    );
    onTestFinished(registry.close);
    const host = `127.0.0.1:${registry.port}`;
    const logins = directoryWith({
      'config.json': JSON.stringify({ auths: { [host]: { auth: btoa('me:hunter2') } } }),
    });
    vi.stubEnv('DOCKER_CONFIG', logins);
    vi.stubEnv('HELM_REGISTRY_CONFIG', join(logins, 'config.json'));
    const { reasons } = await run(flux('1.0.0', {}, `oci://${host}`));
    expect(reasons).toEqual([expect.stringContaining('asks for credentials')]);
    expect(new Set(registry.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
  });

  test('the built program takes the option', async () => {
    const cwd = directoryWith(withSecret('pass', flux('1.0.0', existing)));
    expect([(await cliAsync(cwd, ['check', '--pull-charts'])).status, (await cliAsync(cwd, ['check'])).status]).toEqual(
      [1, 0],
    );
  });
});
