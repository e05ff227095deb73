import { expect, test } from 'vitest';
import { chartWith, externalSecretHead, fetchesAll } from '../support/reading';
import { checkFiles, findingsFor } from '../support/repository';

const templating = (value) =>
  `${externalSecretHead()}${fetchesAll}  target:\n    template:\n      data:\n        url: ${value}\n`;
const linesIn = async (files) => findingsFor(await checkFiles(files), 'helm-consumes-braces').map(({ line }) => line);

test.each([
  '"db://{{ .password }}"',
  '{{ .DB_PASSWORD | b64dec | quote }}',
  `'{{ index . "the-password" }}'`,
  '"{{ if .Values.a }}{{ .password }}{{ end }}"',
  '"{{ with .Values.a }}{{ .name }}{{ else }}{{ .password }}{{ end }}"',
])('Helm consumes %s', async (value) => {
  expect(await linesIn(chartWith(templating(value)))).toEqual([14]);
});

test.each([
  '"{{ `{{ .password }}` }}"',
  `'{{ "{{" }} .password {{ "}}" }}'`,
  '"{{ .Values.url }}-{{ $.Release.Name }}"',
  '"{{ range .Values.hosts }}{{ if .port }}{{ .name }}{{ end }}{{ end }}"',
  '"{{ with .Values.a }}x{{ else with .Values.b }}{{ .name }}{{ end }}"',
  '"{{ (lookup "v1" "Secret" "a" "b").data }}"',
  '"{{ $_ := set . "host" "db" }}{{ .host }}"',
  'x # was {{ .password }}',
])('%s is fine', async (value) => {
  expect(await linesIn(chartWith(templating(value)))).toEqual([]);
});

test('braces in a define, in another kind or outside a chart are fine', async () => {
  const text = templating('"{{ .password }}"');
  expect(await linesIn(chartWith(`{{- define "a" }}\n${text}{{- end }}\n`, '_a.tpl'))).toEqual([]);
  expect(
    await linesIn(chartWith(`${templating('x')}---\napiVersion: v1\nkind: ConfigMap\ndata: {a: "{{ .a }}"}\n`)),
  ).toEqual([]);
  expect(await linesIn({ 'templates/a.yaml': text })).toEqual([]);
});

test.each([
  ['template', [6]],
  ['other', []],
])('the ConfigMap %s is judged only if a secret resource takes its template from it', async (name, lines) => {
  const user = `${externalSecretHead()}  target: {template: {templateFrom: [{configMap: {name: template}}]}}\n`;
  const configMap = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  url: "{{ .password }}"\n`;
  expect(await linesIn({ ...chartWith(user), ...chartWith(configMap, 'config.yaml') })).toEqual(lines);
});
