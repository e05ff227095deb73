import { expect, test } from 'vitest';
import { readTemplate } from '../../src/manifests/helm/read-template';
import { isOpen, Unknown } from '../../src/manifests/value';
import { readYaml } from '../../src/manifests/yaml/read-yaml';
import { SourceFile } from '../../src/tree/source-file';

const read = (path, text) => readYaml(SourceFile.of(path, text));

test('copies of a document share a value, and each keeps its own place', () => {
  const copy = '---\nkind: Secret\ntype: Opaque\n';
  const [, one] = read('a.yaml', `a: 1\n${copy}`).documents;
  const [, other] = read('b.yaml', `longer: 1\n${copy}`).documents;
  expect(other.value).toBe(one.value);
  expect([one, other].map((each) => each.file.text.slice(each.offsetOf(['type'], 'key')))).toEqual([
    'type: Opaque\n',
    'type: Opaque\n',
  ]);
});

test('each copy of a flawed document has the flaw', () => {
  const flaws = ['a.yaml', 'b.yaml'].map((path) => read(path, 'a: 1\na: 2\n').flaws.map(({ rule }) => rule));
  expect(flaws).toEqual([['duplicate-key'], ['duplicate-key']]);
});

test.each([1, 2000])('a gap opens the same mapping above a tail of %i lines', (length) => {
  const tail = Array.from({ length }, (_, index) => `  property${index}: text\n`).join('');
  const text = `kind: X\nmetadata:\n  labels:\n    a: b\n    {{- toYaml .Values.labels | nindent 4 }}\nspec:\n${tail}  served: {{ .Values.served }}\n`;
  const [{ value }] = readTemplate(SourceFile.of('templates/crd.yaml', text)).documents;
  expect([value, value.metadata, value.metadata.labels, value.spec].map(isOpen)).toEqual([false, false, true, false]);
  expect(Object.keys(value.spec)).toHaveLength(length + 1);
  expect(value.spec.served).toBeInstanceOf(Unknown);
});
