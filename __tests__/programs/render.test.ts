import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { limits } from '../../src/util/limits';
import { manifest } from '../support/manifests';
import { chartWith, externalSecretHead, fetchesAll, onRelease, problemsIn } from '../support/reading';
import { checkChange, checkFiles, directoryWith } from '../support/repository';

const options = { render: true, ...onRelease('0.17.0') };
const reasonsIn = ({ notChecked }) => notChecked.map(({ file, reason }) => `${file}: ${reason}`);

/** Only rendering shows whether line 12 is right. */
const policyChart = {
  ...chartWith(
    `${externalSecretHead('v1', '{{ .Release.Name }}')}${fetchesAll}  target:\n    creationPolicy: {{ .Values.policy }}\n`,
  ),
  'app/values.yaml': { policy: 'Owner' },
};
const wrongPolicy = ['error invalid-value secret.yaml:12'];

const application = (helm, name = 'shop', path = 'app') =>
  manifest('argoproj.io/v1alpha1', 'Application', {
    name,
    spec: { source: { repoURL: 'https://example.com/repo.git', path, helm }, destination: { namespace: 'shop' } },
  });
const release = (spec) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    name: 'shop',
    spec: { chart: { spec: { chart: './app', sourceRef: { kind: 'GitRepository', name: 'flux-system' } } }, ...spec },
  });

afterEach(() => vi.unstubAllEnvs());

describe('values', () => {
  const wrong = { policy: 'owner' };

  test.each([
    ["the chart's own", { 'app/values.yaml': wrong }],
    ["an environment's file", { 'app/values-production.yaml': wrong }],
    [
      'the config',
      { 'env/a.yaml': wrong, '.secrets-preflight.yml': { charts: [{ path: 'app', values: ['env/a.yaml'] }] } },
    ],
    ['a HelmRelease', { 'release.yaml': release({ values: wrong }) }],
    ["an Application's object", { 'shop.yaml': application({ valuesObject: wrong }) }],
    ["an Application's file", { 'app/a.yaml': wrong, 'shop.yaml': application({ valueFiles: ['a.yaml'] }) }],
    ["an Application's parameter", { 'shop.yaml': application({ parameters: [{ name: 'policy', value: 'owner' }] }) }],
    [
      'an Application that another chart prints',
      {
        'apps/Chart.yaml': { apiVersion: 'v2', name: 'apps', version: '1.0.0' },
        'apps/values.yaml': { shop: wrong },
        'apps/templates/shop.yaml': application({ values: '{{ toJson .Values.shop }}' }),
      },
    ],
  ])('from %s', async (_, files) => {
    expect(problemsIn(await checkFiles({ ...policyChart, ...files }, options))).toEqual(wrongPolicy);
    expect(problemsIn(await checkFiles({ ...policyChart, ...files }, onRelease('0.17.0')))).toEqual([]);
  });

  test('the release has its name and namespace', async () => {
    const files = {
      ...policyChart,
      'release.yaml': release({ releaseName: 'web', targetNamespace: 'front', values: wrong }),
    };
    const { findings } = await checkFiles(files, options);
    expect(findings[0].resource).toEqual({ kind: 'ExternalSecret', name: 'web', namespace: 'front' });
  });

  test.each([
    ['a variable', { 'release.yaml': release({ values: { policy: '${POLICY}' } }) }],
    ['a value left blank for whoever installs it', { 'app/values.yaml': { policy: '' } }],
  ])('%s is unknown', async (_, files) => {
    const report = await checkFiles({ ...policyChart, ...files }, options);
    expect([problemsIn(report), reasonsIn(report), report.summary.resources]).toEqual([[], [], 1]);
  });

  test('a change to them is a new finding, and an old mistake is not', async () => {
    const changed = await checkChange(policyChart, { 'app/values.yaml': wrong }, options);
    const kept = await checkChange(
      { ...policyChart, 'app/values.yaml': wrong },
      { 'app/values.yaml': { ...wrong, a: 1 } },
      options,
    );
    expect([changed, kept].map(({ findings }) => findings.map(({ status }) => status))).toEqual([
      ['new'],
      ['existing'],
    ]);
  });
});

describe('output', () => {
  test('each turn of a loop is a resource, and a finding is on the line in the loop', async () => {
    const template = `{{- range .Values.apps }}\n---\n${externalSecretHead('v1', '{{ .name }}')}  data:
    {{- range .keys }}
    - secretKey: {{ . }}
      remoteRef: {key: db}
    {{- end }}
{{- end }}
`;
    const apps = [
      { name: 'a', keys: ['a'] },
      { name: 'b', keys: ['a', 'b', 'c d'] },
    ];
    const report = await checkFiles({ ...chartWith(template), 'app/values.yaml': { apps } }, options);
    expect([problemsIn(report), report.summary.resources]).toEqual([['error invalid-value secret.yaml:13'], 2]);
  });

  test('what a local library chart prints is reported at the include', async () => {
    const dependencies = [{ name: 'lib', version: '1.0.0', repository: 'file://../lib' }];
    const files = {
      ...chartWith('# The database.\n{{ include "lib.secret" . }}\n'),
      'app/Chart.yaml': { apiVersion: 'v2', name: 'app', version: '1.0.0', dependencies },
      'lib/Chart.yaml': { apiVersion: 'v2', name: 'lib', version: '1.0.0', type: 'library' },
      'lib/templates/_secret.tpl': `{{- define "lib.secret" -}}\n${externalSecretHead('v1beta1')}${fetchesAll}{{- end }}\n`,
    };
    expect(problemsIn(await checkFiles(files, options))).toEqual(['error api-version-unserved secret.yaml:2']);
  });

  test('a template that the values switch off is named, and not judged', async () => {
    const report = await checkFiles(
      chartWith(`{{ if .Values.old }}\n${externalSecretHead('v1beta1')}{{ end }}`),
      options,
    );
    expect([problemsIn(report), reasonsIn(report)]).toEqual([[], [expect.stringContaining('prints nothing')]]);
  });

  test.each(['0.15.0', '0.17.0'])('Capabilities has what %s serves', async (version) => {
    const choice = '{{ .Capabilities.APIVersions.Has "external-secrets.io/v1" | ternary "v1" "v1beta1" }}';
    const report = await checkFiles(chartWith(externalSecretHead(choice) + fetchesAll), {
      ...options,
      ...onRelease(version),
    });
    expect([problemsIn(report), report.summary.resources]).toEqual([[], 1]);
  });

  test('a generated password is not one in Git', async () => {
    const secret = (value) =>
      chartWith(`apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData:\n  password: {{ ${value} }}\n`);
    expect(problemsIn(await checkFiles(secret('randAlphaNum 20'), options))).toEqual([
      'warning helm-random-value secret.yaml:5',
    ]);
    const inGit = { ...secret('.Values.password'), 'app/values.yaml': { password: 'Zk8qLw3vTn5xRb7d' } };
    expect(problemsIn(await checkFiles(inGit, options))).toEqual([expect.stringContaining('plaintext-secret')]);
  });
});

describe('falling back', () => {
  const stale = externalSecretHead('v1beta1') + fetchesAll;
  async function expectFallback(files, cause) {
    const report = await checkFiles({ ...chartWith(stale), ...files }, options);
    expect(problemsIn(report)).toEqual(['error api-version-unserved secret.yaml:1']);
    expect(reasonsIn(report)).toEqual([expect.stringMatching(new RegExp(`^app/Chart.yaml: .*${cause}`))]);
    return report;
  }

  test('without Helm', async () => {
    vi.stubEnv(
      'PATH',
      process.env.PATH.split(delimiter)
        .filter((each) => !existsSync(`${each}/helm`))
        .join(delimiter),
    );
    await expectFallback({}, 'not on PATH');
  });

  test("when a chart fails, without Helm's own words", async () => {
    const files = {
      'app/templates/a.yaml': '\n{{ fail .Values.password }}',
      'app/values.yaml': { password: 'hunter2' },
    };
    expect(JSON.stringify(await expectFallback(files, 'templates/a.yaml:2'))).not.toContain('hunter2');
  });

  test('when a dependency would have to be downloaded', async () => {
    const dependencies = [{ name: 'redis', version: '1.0.0', repository: 'https://charts.invalid' }];
    await expectFallback(
      { 'app/Chart.yaml': { apiVersion: 'v2', name: 'app', version: '1.0.0', dependencies } },
      'only --pull-charts downloads them',
    );
  });

  test('when some values are elsewhere', async () => {
    await expectFallback(
      { 'release.yaml': release({ valuesFrom: [{ kind: 'Secret', name: 'values' }] }) },
      'not in the repository',
    );
  });

  test('when a chart does not end', async ({ onTestFinished }) => {
    const { renderChartSeconds } = limits;
    onTestFinished(() => void Object.assign(limits, { renderChartSeconds }));
    Object.assign(limits, { renderChartSeconds: 1 });
    const endless = '{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}';
    await expectFallback({ 'app/templates/a.yaml': endless }, 'more than 1 second');
  });

  test('on one side only, which deletes nothing', async () => {
    const report = await checkChange(policyChart, { 'app/templates/a.yaml': '{{ fail "no" }}' }, options);
    expect(report.findings).toEqual([]);
  });
});

test("Helm gets none of the user's plugins or clusters, and leaves no file behind", async () => {
  const bin = directoryWith({ helm: '#!/bin/sh\n{ pwd; env; echo "$@"; } > "${0%/*}/call"\n' });
  chmodSync(`${bin}/helm`, 0o755);
  for (const name of ['HELM_PLUGINS', 'HELM_KUBEAPISERVER', 'KUBECONFIG']) vi.stubEnv(name, 'of-the-user');
  vi.stubEnv('PATH', `${bin}${delimiter}${process.env.PATH}`);
  await checkFiles(policyChart, options);
  const call = readFileSync(`${bin}/call`, 'utf8');
  expect(call).toContain('template --skip-schema-validation');
  expect(call).not.toContain('of-the-user');
  expect(existsSync(call.split('\n')[0])).toBe(false);
});
