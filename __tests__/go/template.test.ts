import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holes } from '../../src/util/go/holes';
import { needsOf } from '../../src/util/go/template';
import { limits } from '../../src/util/limits';
import { malformed, wellFormed } from '../support/go-templates';

const keysOf = (text) => needsOf(text).keys.map(({ key }) => key);

test.each([
  ['{{ .a }}{{- .b.c -}}{{ $.d }}', ['a', 'b', 'd']],
  ['{{ with .a }}{{ .inner }}{{ $.b }}{{ else }}{{ .c }}{{ end }}{{ .d }}', ['a', 'b', 'c', 'd']],
  ['{{ with .a }}{{ $.b }}{{ else with .c }}{{ .inner }}{{ end }}', ['a', 'b', 'c']],
  ['{{ range $k, $v := .a }}{{ .inner }}{{ $v.inner }}{{ end }}', ['a']],
  ['{{ define "x" }}{{ .inner }}{{ $.inner }}{{ end }}', []],
  ['{{ (fromJson .a).inner }}{{ printf "%s" (trim .b) .c }}', ['a', 'b', 'c']],
  ['{{/* .a */}}{{ ".b }}" }}{{ `.c` }} .d', []],
  ['{{ .clé }}', ['clé']],
])('%s reads %j', (text, keys) => {
  expect(needsOf(text).flaw).toBeUndefined();
  expect(keysOf(text)).toEqual(keys);
});

test('a key behind a branch or a short circuit may not be read', () => {
  const { keys } = needsOf('{{ or .a .b }}{{ if .c }}{{ .d }}{{ end }}');
  expect(keys.filter(({ conditional }) => conditional).map(({ key }) => key)).toEqual(['b', 'd']);
});

test('tells one key read with index from the data as a whole', () => {
  expect(needsOf('{{ index . "a-b" }}')).toMatchObject({ indexed: ['a-b'], readsAll: false });
  expect(needsOf('{{ index . $name }}').readsAll).toBe(true);
  expect(needsOf('{{ with .a }}{{ toJson . }}{{ end }}').readsAll).toBe(false);
});

test('lists functions and no keywords', () => {
  expect(needsOf('{{ if eq .a "b" }}{{ .a | trim | quote }}{{ else }}{{ true }}{{ end }}').functions).toEqual([
    'eq',
    'trim',
    'quote',
  ]);
});

test.each([
  '{{ .a',
  '{{ .a }',
  '{{}}',
  '{{ "a }}',
  '{{/* a }}',
  '{{ .a-b }}',
  '{{ end }}',
  '{{ if .a }}',
  '{{ (trim .a }}',
  '{{ f \\"a\\" }}',
])('%s does not parse', (text) => expect(needsOf(text).flaw).toBeDefined());

test.each([
  ['{{ hasKey . "a" }}', 'a map of strings where it takes a `dict`'],
  ['{{ dig "a" "b" . }}', 'a map of strings where it takes a `dict`'],
  ['{{ .a.b }}', 'a field of text'],
  ['{{ with .a }}{{ .a }}{{ end }}', 'a field of text'],
  ['{{ .a | replace "b" }}', '2 arguments, and it takes 3'],
  ['{{ .a b64enc }}', 'not a function'],
  ['{{ eq .a 1 }}', 'compares text'],
  ['{{ slice .a 0 2 }}', 'takes a list'],
  ['{{ index .a "b" }}', 'indexes text'],
  ['{{ range .a }}{{ end }}', 'ranges over text'],
  ['{{ .a | indent (add 1 2) }}', '`int64`'],
  ['{{ regexFind "(?<=a)" .a }}', 'pattern'],
  ['{{ template "a" . }}', 'does not define'],
])('%s stops', (text, what) => {
  expect(needsOf(text).fault).toMatchObject({ what: expect.stringContaining(what), conditional: false });
});

test.each([
  '{{ hasKey (fromJson .a) "b" }}',
  '{{ $ := dict "x" .a }}{{ $.x }}',
  '{{ (now).Format "2006" }}{{ now.Year }}',
  '{{ if not .a }}{{ fail "empty" }}{{ end }}',
  '{{ $v := "" }}{{ range (fromJson .a) }}{{ if $v }}{{ $v.name }}{{ end }}{{ $v = . }}{{ end }}',
  '{{ (split ":" .a)._0 | upper }}',
])('%s runs', (text) => expect(needsOf(text).fault).toBeUndefined());

test('prints a hole for what is not known, and nothing when a branch decides', () => {
  expect(needsOf('a: {{- printf " %s:" .a }}{{ .b | quote }}').output).toBe(`a: ${holes.text}:"${holes.text}"`);
  expect(needsOf('{{ .a | upper }}', undefined, new Map([['a', 'db']])).output).toBe('DB');
  expect(needsOf('{{ if .a }}b{{ end }}').output).toBeUndefined();
});

test('survives any text', () => {
  const anyText = fc.oneof(
    wellFormed,
    malformed,
    fc.string({ unit: 'binary' }).map((text) => `{{${text}}}`),
  );
  fc.assert(
    fc.property(anyText, (text) => {
      const { flaw, fault } = needsOf(text);
      expect(flaw !== undefined && fault !== undefined).toBe(false);
    }),
    { seed: 17, numRuns: 3000 },
  );
});

const chain = Array.from(
  { length: 5000 },
  (_, at) => `{{define "${at}"}}${`{{template "${at + 1}" .}}`.repeat(2)}{{end}}`,
);

test.each([
  ['parentheses', `{{ ${'('.repeat(100_000)}.a${')'.repeat(100_000)} }}`],
  ['blocks', `${'{{ if .a }}'.repeat(50_000)}${'{{ end }}'.repeat(50_000)}`],
  ['named templates', `${chain.join('')}{{ template "0" . }}`],
])('gives no verdict on %s nested past the limit', (_, text) => {
  const { flaw, fault, readsAll } = needsOf(text);
  expect({ flaw, fault, readsAll }).toEqual({ flaw: undefined, fault: undefined, readsAll: true });
});

test('judges nesting up to the limit, and bounds a value that doubles', () => {
  expect(needsOf(`{{ ${'('.repeat(limits.nesting)}.a.b${')'.repeat(limits.nesting)} }}`).fault).toBeDefined();
  const doubling = `{{ $a := "a" }}${'{{ $a := printf "%s%s" $a $a }}'.repeat(1000)}{{ $a }}`;
  expect(needsOf(doubling).output.length).toBeLessThan(50_000);
});
