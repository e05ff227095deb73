import { expect, test } from 'vitest';
import { needsOf } from '../../src/util/go/template';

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
