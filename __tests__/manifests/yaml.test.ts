import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limits } from '../../src/util/limits';
import { readNestedYaml, readYaml } from '../../src/manifests/yaml/read-yaml';
import { resolvePlain } from '../../src/manifests/yaml/scalars';
import { SourceFile } from '../../src/tree/source-file';

const read = (text) => readYaml(SourceFile.of('a.yaml', text));
const valuesOf = (text) => {
  const { documents, flaws } = read(text);
  expect(flaws).toEqual([]);
  return documents.map(({ value }) => value);
};
const flawsOf = (text) =>
  read(text).flaws.map(({ rule, site }) => {
    const offset = site.document ? site.document.offsetOf(site.path, site.part) : site.offset;
    return `${rule}:${(site.file ?? site.document.file).positionOf(offset).line}`;
  });
const placeOf = (document, path, part = 'value') =>
  Object.values(document.file.positionOf(document.offsetOf(path, part))).join(':');

describe('scalars', () => {
  test.each([
    ['y', true],
    ['OFF', false],
    ['Null', null],
    ['010', 8],
    ['089', 89],
    ['0o17', 15],
    ['-0x1F', -31],
    ['0b101', 5],
    ['1e3', 1000],
    ['1__0', 10],
    ['.5', 0.5],
    ['5.', 5],
  ])('%s is %s', (text, value) => expect(resolvePlain(text)).toBe(value));

  test.each(['yEs', '12:30', '1e999', '_1', '0x', 'inf', '2024-05-01', '1.2.3', '<<'])('%s is a string', (text) =>
    expect(resolvePlain(text)).toBe(text),
  );

  test('keys turn into strings', () => {
    const [value] = valuesOf('y: a\n010: a\n1e3: a\n1e6: a\n1.10: a\n');
    expect(Object.keys(value).sort()).toEqual(['1.1', '1000', '1e+06', '8', 'true']);
  });
});

test.each([
  ['an under-indented bracket', 'a:\n  b: [\n  1,\n]\n', { a: { b: [1] } }],
  ['an under-indented quote', 'a:\n  b: "x\ny"\n', { a: { b: 'x y' } }],
  ['a block header in the column of its key', 'a:\n  b:\n  |\n   x\n', { a: { b: 'x\n' } }],
  ['a comment with no space', 'a: "x"# note\n', { a: 'x' }],
  ['an escaped single quote', 'a: "\\\'"\n', { a: "'" }],
  ['a tab inside brackets', 'a: [1,\t2]\n', { a: [1, 2] }],
  ['a tab after a plain value', 'a: b\n \t\nc: d\n', { a: 'b', c: 'd' }],
  ['a colon before a bracket', 'a: {b: c:}\n', { a: { b: 'c:' } }],
  ['an alias as a key', 'a: &k b\n*k: c\n', { a: 'b', b: 'c' }],
  ['tags', 'a: !x 1\nb: !!str y\nc: !!binary aGk=\nd: !a,b c\n', { a: '1', b: 'y', c: 'hi', d: 'c' }],
  ['merges', 'a: 0\n<<: [{a: 1, b: 1}, {b: 2, c: 2}]\nc: 3\n', { a: 1, b: 1, c: 3 }],
  ['an anchor defined twice', 'a: &x 1\nb: &x 2\nc: *x\n', { a: 1, b: 2, c: 2 }],
  ['bare CR', 'a: 1\rb: 2\r', { a: 1, b: 2 }],
  ["JSON's escapes", '{"a": "\\/\\ud83d\\udd11"}', { a: '/🔑' }],
])('reads %s', (_, text, value) => expect(valuesOf(text)).toEqual([value]));

test.each([
  ['a tab before a comment', 'a: "b"\n\t# note\n', 2],
  ['an escaped slash', 'a: 1\nb: "\\/"\n', 2],
  ['a dot in an anchor', 'a: &b.c d\n', 1],
  ['a question mark inside brackets', 'a: {b: c?d}\n', 1],
  ['a control character in a comment', 'a: b\n# \u0001\n', 2],
  ['a directive', '%YAML 1.1\n---\na: b\n', 1],
  ['text after a separator', 'a: b\n--- c\n', 2],
  ['a PEM block at the margin, once', 'a: |\n-----BEGIN-----\nb\n-----END-----\nc: d\n', 2],
  ['a quote left open', 'a: 1\nb: "x\nc: 2\nd: 3\n', 2],
  ['a key with no colon', 'a:\n  b c\n  d: e\n', 2],
  ['a null key', 'a: 1\n~: b\n', 2],
  ['an alias in its own anchor', 'a: &x\n  b: *x\n', 2],
  ['infinity', 'a: .inf\n', 1],
  ['YAML after two JSON objects', '{"a": 1}\n{"a": 2}\n---\n', 3],
])('refuses %s', (_, text, line) => expect(flawsOf(text)).toEqual([`invalid-yaml:${line}`]));

test('one bad document does not hide the others', () => {
  expect(read('a: 1\n---\nb: [\n---\nnull\n---\n- c\n').documents.map(({ value }) => value)).toEqual([{ a: 1 }, ['c']]);
});

test('unpacks Lists and JSON streams', () => {
  const typed = 'apiVersion: v1\nkind: SecretList\nitems:\n- type: a\n- type: b\n';
  expect(valuesOf(typed)[1]).toEqual({ apiVersion: 'v1', kind: 'Secret', type: 'b' });
  expect(placeOf(read(typed).documents[1], ['type'])).toBe('5:9');
  expect(valuesOf('{"a": "}"}{"a": 2}\n')).toEqual([{ a: '}' }, { a: 2 }]);
});

test('a key named __proto__ is a key like any other', () => {
  const [value] = valuesOf('__proto__: {a: 1}\nb:\n  <<: {__proto__: {a: 1}}\n');
  expect([Object.keys(value), value.a, value.b.a]).toEqual([['__proto__', 'b'], undefined, undefined]);
});

test('positions hold through rewrites, aliases and merges', () => {
  const [, document] = read('x: 1\n---\na: &m {\nb: "c"\n}\nd:\n  <<: *m\n  e: *m\n').documents;
  expect(
    [
      ['a', 'b'],
      ['d', 'b'],
      ['d', 'e'],
      ['d', 'absent'],
    ].map((path) => placeOf(document, path)),
  ).toEqual(['4:4', '4:4', '8:6', '6:1']);
  expect(placeOf(document, ['d', 'e', 'b'], 'key')).toBe('4:1');
});

test('YAML in a string has its own positions only under `|`', () => {
  const [document] = read('a: |\n  b: 1\n  ---\n  c: 2\nd: "e: 3"\n').documents;
  const nested = (key) => readNestedYaml({ document, path: [key] }, document.value[key]).documents;
  expect(nested('a').map(({ value }) => value)).toEqual([{ b: 1 }, { c: 2 }]);
  expect(placeOf(nested('a')[1], ['c'])).toBe('4:6');
  expect([placeOf(nested('d')[0], ['e']), nested('d')[0].yaml]).toEqual(['5:4', undefined]);
});

describe('limits', () => {
  const nested = (depth) => `a: ${'['.repeat(depth - 1)}1${']'.repeat(depth - 1)}\n`;
  const lines = (amount, line) => Array.from({ length: amount }, (_, index) => `${line(index)}\n`).join('');

  test('nesting', () => {
    expect(flawsOf(nested(limits.nesting))).toEqual([]);
    expect(flawsOf(nested(limits.nesting + 1))).toEqual(['over-limit:1']);
    expect(flawsOf(nested(100_000))).toEqual(['over-limit:1']);
  });

  test.each([
    ['nesting through aliases', `a0: &a0 1\n${lines(limits.nesting, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`],
    ['alias expansion', `a0: &a0 1\n${lines(50, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`],
    ['under-indented lines', `a: [\n${lines(20_000, () => 'some item,')}]\n`],
  ])('%s', (_, text) => {
    const { documents, flaws, notChecked } = read(`${text}---\nb: &b 1\nc: *b\n`);
    expect([documents.length, flaws.map(({ rule }) => rule), notChecked.length]).toEqual([1, ['over-limit'], 1]);
  });
});

test('no text crashes the reader, or gets into a message', () => {
  const pieces = [
    'hunter2',
    'hunter2',
    'a: ',
    '\n',
    '\n  ',
    '- ',
    '---',
    '...',
    '<<: ',
    '\r',
    '\t',
    ' ',
    ...'"\'[]{},:?!&*|>%#\\'.split(''),
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), (parts) => {
      const text = `a: ${parts.join('')}`;
      const { documents, flaws } = read(text);
      for (const document of documents) expect(document.offsetOf(['a', 0], 'value')).toBeLessThanOrEqual(text.length);
      expect(
        flaws
          .filter(({ rule }) => rule === 'invalid-yaml')
          .map(({ message }) => message)
          .join(),
      ).not.toContain('hunter');
    }),
    { seed: 1, numRuns: 2000 },
  );
});
