import { describe, expect, test } from 'vitest';
import { fixFiles, textOf, to } from '../support/fixing';
import { externalSecret, manifest } from '../support/manifests';

const request = to('external-secrets', '0.17.0');
const old = externalSecret({ version: 'v1beta1' });
const first = externalSecret({ version: 'v1alpha1', spec: { dataFrom: [{ key: 'base' }] } });
const target = (version, rest = {}) => ({ group: 'external-secrets.io', version, kind: 'ExternalSecret', ...rest });
const operations = (...list) => textOf([list]);
const setKey = operations({ op: 'replace', path: '/spec/data/0/remoteRef/key', value: 'prod' });

const overlay = (resource, fields, files = {}) => ({
  'base/kustomization.yaml': { resources: ['a.yaml'] },
  'base/a.yaml': resource,
  'prod/kustomization.yaml': { resources: ['../base'], ...fields },
  ...files,
});

/** Every v1beta1 of External Secrets in these files becomes v1, and nothing else changes. */
async function expectAllMoved(files, asked = request) {
  const { text, reasons } = await fixFiles(files, asked);
  for (const [file, content] of Object.entries(files))
    expect(text(file), reasons).toBe(textOf(content).replace(/(external-secrets\.io\/|version: )v1beta1/g, '$1v1'));
}

describe('Kustomize', () => {
  test('a target whose resource is out of sight moves on review, and no other does', async () => {
    const targets = [
      target('v1beta1'),
      target('v1alpha1', { kind: 'PushSecret' }),
      { version: 'v1beta1', kind: 'CronJob' },
    ];
    const patches = targets.map((each) => ({ target: each, patch: setKey }));
    const files = { 'kustomization.yaml': { resources: ['https://git.example/platform//db'], patches } };
    expect((await fixFiles(files, request)).plan).toMatchObject({ files: [], leftOut: [{ status: 'optional' }] });
    const [after] = (await fixFiles(files, { ...request, review: true })).values('kustomization.yaml');
    expect(after.patches.map((each) => each.target.version)).toEqual(['v1', 'v1alpha1', 'v1beta1']);
  });

  const merge = manifest(old.apiVersion, old.kind, { spec: { refreshInterval: '5m' } });

  test('targets, patch files and inline patches move', () =>
    expectAllMoved(
      overlay(
        old,
        {
          apiVersion: 'kustomize.config.k8s.io/v1beta1',
          patches: [{ target: target('v1beta1'), patch: setKey }, { path: 'merge.yaml' }, { patch: textOf(merge) }],
          patchesJson6902: [{ target: target('v1beta1', { name: 'db' }), path: 'ops.yaml' }],
          patchesStrategicMerge: ['merge.yaml'],
        },
        { 'prod/merge.yaml': merge, 'prod/ops.yaml': setKey },
      ),
    ));

  test('a patch in a quoted string moves', () =>
    expectAllMoved(
      overlay(
        old,
        {},
        { 'prod/kustomization.yaml': `resources: [../base]\npatches:\n- patch: ${JSON.stringify(textOf(merge))}\n` },
      ),
    ));

  test('the source and the targets of a replacement move', () => {
    const replacement = {
      source: target('v1beta1', { name: 'db', fieldPath: 'metadata.name' }),
      targets: [{ select: target('v1beta1'), fieldPaths: ['spec.data.0.remoteRef.key'] }],
    };
    return expectAllMoved(
      overlay(old, { replacements: [replacement, { path: 'r.yaml' }] }, { 'prod/r.yaml': replacement }),
    );
  });

  test("other groups' versions stay", async () => {
    const other = { target: { group: 'example.com', version: 'v1beta1', kind: 'Other' }, patch: setKey };
    expect((await fixFiles(overlay(old, { patches: [other] }), request)).plan.files).toEqual(['base/a.yaml']);
  });

  test('paths and values in patches follow moved fields', async () => {
    const { values, text, reasons } = await fixFiles(
      overlay(
        first,
        {
          patches: [
            {
              target: target('v1alpha1'),
              patch: operations({ op: 'add', path: '/spec/dataFrom/-', value: { key: 'more' } }),
            },
            { target: target('v1alpha1'), path: 'ops.yaml' },
          ],
          replacements: [
            {
              source: { kind: 'ExternalSecret' },
              targets: [{ select: target('v1alpha1'), fieldPaths: ['spec.dataFrom.1.key'] }],
            },
          ],
        },
        { 'prod/ops.yaml': operations({ op: 'replace', path: '/spec/dataFrom/0/key', value: 'prod' }) },
      ),
      request,
    );
    expect(text('prod/ops.yaml'), reasons).toContain('path: /spec/dataFrom/0/extract/key');
    const [{ patches, replacements }] = values('prod/kustomization.yaml');
    expect(patches[0].patch).toBe(
      operations({ op: 'add', path: '/spec/dataFrom/-', value: { extract: { key: 'more' } } }),
    );
    expect(replacements[0].targets[0].fieldPaths).toEqual(['spec.dataFrom.1.extract.key']);
  });

  test('a template in a patch moves to engine v2 there', async () => {
    const template = { data: { a: '{{ .password | base64encode | toString }}' } };
    const patch = manifest(first.apiVersion, first.kind, { spec: { target: { template } } });
    const { values } = await fixFiles(
      overlay(first, { patches: [{ path: 'p.yaml' }] }, { 'prod/p.yaml': patch }),
      request,
    );
    expect(values('prod/p.yaml')[0].spec.target.template).toEqual({
      data: { a: '{{ .password | b64enc | toString }}' },
      engineVersion: 'v2',
    });
  });

  test('a patch that would no longer apply holds the conversion back', async () => {
    const certificate = manifest('cert-manager.io/v1alpha2', 'Certificate', {
      spec: { secretName: 'a', dnsNames: ['a.b'], issuerRef: { name: 'a' } },
    });
    const patches = [
      { target: { kind: 'Certificate' }, patch: operations({ op: 'add', path: '/spec/keySize', value: 4096 }) },
    ];
    const { plan, reasons } = await fixFiles(overlay(certificate, { patches }), to('cert-manager', '1.7.0'));
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(/prod would then build Certificate db differently/);
  });

  test('resources that share a target move together or not at all', async () => {
    const files = overlay(
      old,
      { resources: ['../base', 'b.yaml'], patches: [{ target: target('v1beta1'), patch: setKey }] },
      { 'prod/b.yaml': externalSecret({ version: 'v1beta1', name: 'b' }) },
    );
    await expectAllMoved(files);
    const { plan, reasons } = await fixFiles(files, request, { paths: ['base'] });
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(/also reaches prod\/b.yaml/);
  });

  test('a patch that the conversion would wake needs review', async () => {
    const { reasons } = await fixFiles(overlay(old, { patches: [{ target: target('v1'), patch: setKey }] }), request);
    expect(reasons).toMatch(/will start to apply/);
  });
});

test("a Flux Kustomization's patches and health checks move", () =>
  expectAllMoved({
    'apps/a.yaml': old,
    'flux/ks.yaml': manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
      spec: {
        path: './apps',
        sourceRef: { kind: 'GitRepository', name: 'flux-system' },
        patches: [{ target: target('v1beta1'), patch: setKey }],
        healthChecks: [{ apiVersion: old.apiVersion, kind: 'ExternalSecret', name: 'db' }],
        healthCheckExprs: [{ apiVersion: old.apiVersion, kind: 'ExternalSecret', current: 'true' }],
      },
    }),
  }));

test('what a test expects moves', () => expectAllMoved({ 'app/a.yaml': old, 'app/tests/01-assert.yaml': old }));

test('a health check on a store that a remote chart brings moves with the rest', () =>
  expectAllMoved({
    'a.yaml': old,
    'ks.yaml': { spec: { healthChecks: [{ apiVersion: old.apiVersion, kind: 'SecretStore' }] } },
  }));

test('a health check on a PushSecret stays when ExternalSecrets leave its version', async () => {
  const check = { spec: { healthChecks: [{ apiVersion: first.apiVersion, kind: 'PushSecret', name: 'db' }] } };
  expect((await fixFiles({ 'a.yaml': first, 'ks.yaml': check }, request)).plan.files).toEqual(['a.yaml']);
});

describe('Helm', () => {
  const chart = { 'chart/Chart.yaml': { apiVersion: 'v2', name: 'app', version: '1.0.0' } };
  const template = (version, body) => `{{- if .Values.enabled }}
apiVersion: external-secrets.io/${version}
kind: ExternalSecret
metadata:
  name: {{ .Release.Name }}-db
  labels:
    {{- include "app.labels" . | nindent 4 }}
spec:
  secretStoreRef:
    name: vault
${body}
{{- end }}
`;
  const extract = '  dataFrom:\n    - extract:\n        key: {{ .Values.key | quote }}';

  test('templates, their tests, capability checks and resources in values move', () =>
    expectAllMoved({
      ...chart,
      'chart/templates/a.yaml': template('v1beta1', extract),
      'chart/templates/b.yaml': template('v1beta1', extract).replace(
        '.Values.enabled',
        `.Capabilities.APIVersions.Has "${old.apiVersion}"`,
      ),
      'chart/tests/a_test.yaml': {
        tests: [
          {
            asserts: [
              { isAPIVersion: { of: old.apiVersion } },
              { containsDocument: { kind: old.kind, apiVersion: old.apiVersion } },
            ],
          },
        ],
      },
      'chart/values.yaml': { extraObjects: [old] },
    }));

  test("patches on a local chart's output move, and those on a remote chart's stay", async () => {
    const patches = [{ target: target('v1beta1', { name: 'app-db' }), patch: setKey }];
    const release = (name, kind) =>
      manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
        spec: {
          chart: { spec: { chart: name, sourceRef: { kind, name: 'a' } } },
          postRenderers: [{ kustomize: { patches } }],
        },
      });
    const { plan } = await fixFiles(
      {
        ...chart,
        'chart/templates/a.yaml': template('v1beta1', extract),
        'flux/local.yaml': release('./chart', 'GitRepository'),
        'flux/remote.yaml': release('chart', 'HelmRepository'),
        'prod/kustomization.yaml': { helmGlobals: { chartHome: '..' }, helmCharts: [{ name: 'chart' }], patches },
      },
      request,
    );
    expect(plan.files).toEqual(['chart/templates/a.yaml', 'flux/local.yaml', 'prod/kustomization.yaml']);
  });

  test('fields move with their placeholders', async () => {
    const body =
      '  dataFrom:\n    {{- range .Values.keys }}\n    - key: {{ .key | quote }}\n      property: p-{{ .name }}\n    {{- end }}';
    const { text, reasons } = await fixFiles(
      { ...chart, 'chart/templates/a.yaml': template('v1alpha1', body) },
      request,
    );
    expect(text('chart/templates/a.yaml'), reasons).toBe(
      template('v1', body.replace('- key', '- extract:\n        key').replace('property', '  property')),
    );
  });

  test('a field under a condition moves, and stays under it', async () => {
    const optional = (field) => `\n      {{- if .Values.${field} }}\n      ${field}: a\n      {{- end }}`;
    const body = `  dataFrom:\n    - key: a${optional('property')}${optional('version')}`;
    const { text, reasons } = await fixFiles(
      { ...chart, 'chart/templates/a.yaml': template('v1alpha1', body) },
      request,
    );
    expect(text('chart/templates/a.yaml'), reasons).toBe(
      template('v1', body.replace('- key', '- extract:\n        key').replace(/(property|version):/g, '  $&')),
    );
  });

  test('an escaped template moves to engine v2, which is set outside any condition', async () => {
    const data =
      '      data:\n        a: "{{ `{{ .a | base64encode | toString }}` }}"\n        {{- if .Values.b }}\n        b: c\n        {{- end }}';
    const body = `  target:\n    template:\n${data}\n`;
    const files = { ...chart, 'chart/templates/a.yaml': template('v1alpha1', `${body}  dataFrom: [{key: a}]`) };
    const { text, reasons } = await fixFiles(files, request);
    const after = body.replace('base64encode', 'b64enc').replace('template:', '$&\n      engineVersion: v2');
    expect(text('chart/templates/a.yaml'), reasons).toBe(template('v1', `${after}  dataFrom: [{extract: {key: a}}]`));
  });

  test.each([
    ['come from values', '  dataFrom:\n    {{- toYaml .Values.sources | nindent 4 }}'],
    [
      'would leave their condition',
      '  dataFrom:\n    - key: a\n      other: b\n      {{- if .Values.p }}\n      property: p\n      {{- end }}',
    ],
  ])('nothing is converted when fields %s', async (_, body) => {
    const { plan } = await fixFiles({ ...chart, 'chart/templates/a.yaml': template('v1alpha1', body) }, request);
    expect(plan).toMatchObject({ files: [], leftOut: [{ status: 'undone' }] });
  });

  test('a template that picks its version stays', async () => {
    const choice = `{{- if .Capabilities.APIVersions.Has "external-secrets.io/v1" }}\napiVersion: external-secrets.io/v1\n{{- else }}\napiVersion: ${old.apiVersion}\n{{- end }}`;
    const text = template('v1beta1', extract).replace(/apiVersion.*/, choice);
    expect((await fixFiles({ ...chart, 'chart/templates/a.yaml': text }, request)).plan.files).toEqual([]);
  });
});

describe('Terraform', () => {
  const heredoc = (resource) =>
    `resource "kubectl_manifest" "db" {\n  yaml_body = <<-YAML\n${textOf(resource)
      .replace('shop', '${var.namespace}')
      .replace(/^(?=.)/gm, '    ')}  YAML\n}\n`;
  const object = (apiVersion, entry) =>
    `resource "kubernetes_manifest" "db" {\n  manifest = {\n    apiVersion = "${apiVersion}"\n    kind = "ExternalSecret"\n    metadata = { name = "a" }\n    spec = { secretStoreRef = { name = "s" }, dataFrom = [${entry}] }\n  }\n}\n`;

  test('heredocs and objects move', () =>
    expectAllMoved({ 'a.tf': heredoc(old), 'b.tf': object(old.apiVersion, '{ extract = { key = var.key } }') }));

  test('fields move in a heredoc; an object that needs that is listed', async () => {
    const { text, plan, reasons } = await fixFiles(
      { 'a.tf': heredoc(first), 'b.tf': object(first.apiVersion, '{ key = "a" }') },
      request,
    );
    expect(text('a.tf'), reasons).toBe(heredoc(externalSecret({ spec: { dataFrom: [{ extract: { key: 'base' } }] } })));
    expect(plan.leftOut.map(({ file }) => file)).toEqual(['b.tf']);
  });
});
