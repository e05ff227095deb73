import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/findings/analysis';
import { planFixes } from '../../src/fixes/plan';
import { openWorkspace } from '../../src/run/workspace';
import {
  chartWith,
  externalSecretHead,
  fetchesAll,
  onRelease,
  open,
  problemsIn,
  readingOf,
  sketch,
} from '../support/reading';
import { checkChange, checkFiles, directoryWith } from '../support/repository';
import { readFileSync } from 'node:fs';

const head = externalSecretHead();
const problems = async (template, release = '0.17.0', name = 'secret.yaml') =>
  problemsIn(await checkFiles(chartWith(template, name), onRelease(release)));
const valueOf = async (template) => sketch((await readingOf(chartWith(template))).documents[0].value);

describe('values', () => {
  test.each([
    ['a: {{ .Values.a }}-x\nb: "{{ .Values.b | default "x" }}"\nc: 1', { a: '?', b: '?', c: 1 }],
    ['a:\n  {{- toYaml .Values.a | nindent 2 }}\nb: 1', { a: '?', b: 1 }],
    ['a: {{- toYaml .Values.a | nindent 2 }}\nb: 1', { a: '?', b: 1 }],
    ['a:\n{{ toYaml .Values.a | indent 2 }}\n  b: 1\nc: {d: 1}', { a: { b: 1, ...open }, c: { d: 1 } }],
    ['a:\n  b:\n    c: 1\n  {{- include "x" . | nindent 2 }}', { a: { b: { c: 1 }, ...open } }],
    ['a:\n  b:\n    c: 1\n{{ include "x" . }}', { a: { b: { c: '?', ...open }, ...open }, ...open }],
    ['a:\n- 1\n{{- range .Values.a }}\n- 2\n{{- end }}\nb: 1', { a: [1, '...'], b: 1 }],
    ['a:\n  {{ .Values.key }}: 1\n  b: 2', { a: { b: 2, ...open } }],
    ['a:\n  - {{ toYaml . | nindent 4 | trim }}\n    b: 1', { a: [{ b: 1, ...open }] }],
    ['a: {{ if .Values.a }}1{{ else }}2{{ end }}\nb: 1', { a: '?', b: 1 }],
    ['a: |\n  x\n  {{- if .Values.a }}\n  z\n  {{- end }}\nb: |\n  x\n{{- /* c */}}\n', { a: '?', b: 'x\n' }],
    ['{{- $a := dict "}}" 1 }}\n{{/* " }} */}}\na: 1 # {{ .Values.a }}', { a: 1 }],
    ['a:\n  {{ $b := 1 -}}\n     b: 1\n  c: 2', { a: { b: 1, c: 2 } }],
    ['a: {{ printf "%s"\n     .Values.a }}\nb: 1', { a: '?', b: 1 }],
  ])('%j', async (template, expected) => {
    expect(await valueOf(template)).toEqual(expected);
    expect(await valueOf(`\uFEFF${template.replaceAll('\n', '\r\n')}`)).toEqual(expected);
  });

  test.each([
    '"x {{ `{{ .a }}` }}"',
    '{{ `"x {{ .a }}"` }}',
    `'x {{ "{{" }} .a {{ "}}" }}'`,
    '{{ "x {{ .a }}" | quote }}',
    '"x {{ printf "{{ .%s }}" "a" }}"',
    '|-\n  {{`x {{ .a }}`}}',
  ])('the escaped template %j is its text', async (written) => {
    expect(await valueOf(`a: ${written}\n`)).toEqual({ a: 'x {{ .a }}' });
  });

  test('an unknown keeps what was written', async () => {
    const { documents } = await readingOf(chartWith('a: x-{{ .Release.Name }}\n'));
    expect(documents[0].value.a.text).toBe('x-{{ .Release.Name }}');
  });
});

describe('branches', () => {
  test('a mistake in any branch is found on its line, in one resource', async () => {
    const template = `${head}  {{- if .Values.all }}
  dataFrom:
    - extrakt: {key: db}
  {{- else }}
  data:
    {{- range .Values.keys }}
    - secretKey: {{ . }}
      remoteRef:
        key: db
        {{- with $.Values.property }}
        propery: {{ . }}
        {{- end }}
    {{- end }}
  {{- end }}
`;
    const report = await checkFiles(chartWith(template), onRelease('0.17.0'));
    expect(problemsIn(report)).toEqual(['error unknown-field secret.yaml:11', 'error unknown-field secret.yaml:19']);
    expect(report.summary.resources).toBe(1);
  });

  test('alternatives are neither repeated keys nor set together', async () => {
    const store = `apiVersion: external-secrets.io/v1
kind: SecretStore
metadata:
  name: store
spec:
  {{- if .Values.fast }}
  refreshInterval: 1
  {{- end }}
  {{- if not .Values.fast }}
  refreshInterval: 60
  {{- end }}
  provider:
    {{- if .Values.aws }}
    aws: {service: SecretsManager, region: eu-west-1}
    {{- end }}
    {{- if .Values.fake }}
    fake: {data: []}
    {{- end }}
`;
    expect(await problems(store)).toEqual([]);
  });

  test('a field under a condition is not missing, and one under none is', async () => {
    const item = (body) => `${head}  data:\n    - secretKey: {{ .Values.key }}\n${body}`;
    expect(await problems(item('      {{- if .Values.a }}\n      remoteRef: {key: a}\n      {{- end }}\n'))).toEqual(
      [],
    );
    expect(await problems(item(''))).toEqual(['error missing-field secret.yaml:10']);
  });

  test('lines that hang from a conditional key stay under it', async () => {
    const template = 'a:\n  b: 1\n{{- if .Values.c }}\nc:\n- 1\n{{- end }}\n- 2\n';
    expect(await valueOf(template)).toEqual({ a: { b: 1 }, c: [1, 2] });
  });

  test('the last of many blocks is still checked', async () => {
    const block = (key) =>
      `    {{- if .Values.${key} }}\n    - {secretKey: ${key}, remoteRef: {key: a}}\n    {{- else }}\n    - {secretKey: ${key}, remoteRef: {key: b}}\n    {{- end }}\n`;
    const blocks = Array.from({ length: 40 }, (_, index) => block(`k${index}`)).join('');
    const template = `${head}  data:\n${blocks}${block('z').replace('key: b', 'key: b, verison: a')}`;
    expect(await problems(template)).toEqual(['error unknown-field secret.yaml:213']);
  });

  test('readings stay bounded, and what they leave out is said', async () => {
    const chain = Array.from({ length: 2000 }, (_, index) => `{{- else if .Values.k${index} }}\nb: ${index}\n`);
    const reading = await readingOf(chartWith(`a: 1\n{{- if .Values.a }}\nb: x\n${chain.join('')}{{- end }}\n`));
    expect(reading.documents[0].branches).toHaveLength(32);
    expect(reading.notChecked).toEqual([expect.stringContaining('1969 branches were left out')]);
  });

  test('the items of a List have branches of their own', async () => {
    const item = (name) => `${externalSecretHead('v1', name)}${fetchesAll}`.replace(/^(?=.)/gm, '  ').replace(' ', '-');
    const template = `apiVersion: v1\nkind: List\nitems:\n{{- range .Values.a }}\n${item('a')}    {{- if .b }}\n    targett: {}\n    {{- end }}\n{{- end }}\n${item('b')}`;
    const report = await checkFiles(chartWith(template), onRelease('0.17.0'));
    expect([problemsIn(report), report.summary.resources]).toEqual([['error unknown-field secret.yaml:16'], 2]);
  });

  test('removing a branch removes no resource', async () => {
    const optional = '  {{- if .Values.a }}\n  refreshInterval: 1h\n  {{- end }}\n';
    const report = await checkChange(
      chartWith(head + fetchesAll + optional),
      chartWith(head + fetchesAll),
      onRelease('0.17.0'),
    );
    expect(report.findings).toEqual([]);
  });

  test('whole documents under separate conditions are separate', async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n';
    const { documents } = await readingOf(
      chartWith(`{{ if .Values.a }}\n${secret}{{ end }}\n{{ if .Values.b }}\n${head}{{ end }}\n`),
    );
    expect(documents.map(({ value, conditional }) => [value.kind, conditional])).toEqual([
      ['Secret', true],
      ['ExternalSecret', true],
    ]);
  });
});

describe('API versions', () => {
  const switching = (condition) =>
    `{{- if ${condition} }}\napiVersion: external-secrets.io/v1\n{{- else }}\n${externalSecretHead('v1beta1').replace('\n', '\n{{- end }}\n')}${fetchesAll}`;

  test('an unserved one is an error under a switch for the whole document', async () => {
    const template = `{{- if .Values.enabled -}}\n${externalSecretHead('v1beta1')}${fetchesAll}{{- end }}\n`;
    expect(await problems(template)).toEqual(['error api-version-unserved secret.yaml:2']);
  });

  test.each([
    ['indented', (text) => text.replace(/^(?=.)/gm, '  ')],
    ['saved with bare carriage returns', (text) => text.replaceAll('\n', '\r')],
    [
      'written as JSON',
      () => `{ "apiVersion": "external-secrets.io/v1beta1",\n"kind": "ExternalSecret", "metadata": {"name": "a"} }\n`,
    ],
  ])('also when the document is %s', async (_, saved) => {
    const template = `{{- if .Values.enabled }}\n${saved(externalSecretHead('v1beta1') + fetchesAll)}{{- end }}\n`;
    expect(await problems(template)).toContain('error api-version-unserved secret.yaml:2');
  });

  test.each(['0.15.0', '0.17.0'])('one that is chosen by asking the cluster is right on %s', async (release) => {
    expect(await problems(switching('.Capabilities.APIVersions.Has "external-secrets.io/v1"'), release)).toEqual([]);
  });

  test('one that values choose is a doubt', async () => {
    expect(await problems(switching('.Values.v1'))).toEqual(['warning api-version-unserved secret.yaml:4']);
  });

  test('one that a helper prints is not checked', async () => {
    const report = await checkFiles(chartWith(head.replace('external-secrets.io/v1', '{{ include "api" . }}')));
    expect([problemsIn(report), report.notChecked.map(({ reason }) => reason)]).toEqual([
      [],
      [expect.stringContaining('API version')],
    ]);
  });

  test('a resource in a define is checked, and a fragment is not', async () => {
    const helpers = `{{- define "labels" -}}\nkind: Secret\n{{- end }}\n{{- define "secret" -}}\n${externalSecretHead('v1beta1', '{{ .name }}')}${fetchesAll}{{- end }}\n`;
    expect(await problems(helpers, '0.17.0', '_helpers.tpl')).toEqual(['error api-version-unserved _helpers.tpl:5']);
  });

  test('a fix changes only the version', async () => {
    const template = `{{- if .Values.enabled }}\n${externalSecretHead('v1beta1', '{{ .Release.Name }}')}${fetchesAll}{{- end }}\n`;
    const cwd = directoryWith(chartWith(template));
    const plan = await planFixes(await analyse(await openWorkspace({ cwd, ...onRelease('0.17.0') })), { review: true });
    plan.write();
    expect(readFileSync(`${cwd}/app/templates/secret.yaml`, 'utf8')).toBe(template.replace('v1beta1', 'v1'));
  });
});

describe('if false', () => {
  const sound = head + fetchesAll;
  const retired = `${externalSecretHead('v1beta1', 'old')}${fetchesAll}  refreshInterval: "{{ .interval }}"\n`;

  test.each([
    ['a whole file', `{{- if false }}\n${retired}{{- end }}\n`],
    ['a later document', `${sound}{{ if false }}\n---\n${retired}{{ end }}\n`],
    ['an earlier document', `{{ if false -}}\n${retired}---\n{{ end -}}\n${sound}`],
    ['nested blocks', `{{ if false }}\n{{ if .Values.a }}\n${retired}{{ else }}\n${retired}{{ end }}\n{{ end }}\n`],
    ['an alternative', `{{ if .Values.a }}\n${sound}{{ else if false }}\n${retired}{{ end }}\n`],
    ['a field', `${head}  {{- if false }}\n  refreshIntervl: |\n    1h\n  {{- end }}\n${fetchesAll}`],
  ])('switches off %s', async (_, template) => {
    expect(await problems(template)).toEqual([]);
    expect(await problems(template.replace('if false', 'if .Values.b'))).not.toEqual([]);
  });

  test('leaves the `else` to be checked', async () => {
    const template = `{{ if false }}\n${sound}{{ else }}\n${externalSecretHead('v1beta1')}${fetchesAll}{{ end }}\n`;
    expect(await problems(template)).toEqual(['error api-version-unserved secret.yaml:13']);
  });

  test('leaves the rest of its line', async () => {
    expect(await valueOf('a: x{{ if false }}y{{ end }}z\nb: {{ if false }}1{{ end }}2')).toEqual({ a: 'xz', b: 2 });
  });
});

describe('what cannot be read', () => {
  test.each([
    ['an open action', '  refreshInterval: {{ .Values.a\n'],
    ['an open block', '{{ if .Values.a }}\n'],
    ['a stray end', '{{ end }}\n'],
    ['text that only Helm makes YAML', '  target: {{ .Values.open }} a: 1 }\n'],
  ])('%s is not checked, and is no error', async (_, rest) => {
    const report = await checkFiles(chartWith(head + rest));
    expect([problemsIn(report), report.notChecked.map(({ file }) => file)]).toEqual([
      [],
      ['app/templates/secret.yaml'],
    ]);
  });

  test('a templates folder with no chart holds plain YAML', async () => {
    const { documents } = await readingOf({ 'out/templates/a.yaml': 'kind: X\ntemplate: "{{ .password }}"\n' });
    expect([documents[0].form, documents[0].value.template]).toEqual(['plain', '{{ .password }}']);
  });
});
