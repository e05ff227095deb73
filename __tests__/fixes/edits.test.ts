import { describe, expect, test } from 'vitest';
import { edit } from '../support/fixing';

const steps = (path) => path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
const set = (path, value) => ({ op: 'set', path: steps(path), value });
const remove = (path) => ({ op: 'remove', path: steps(path) });
const move = (path, to) => ({ op: 'move', path: steps(path), to: steps(to) });
const copy = (path, to) => ({ op: 'copy', path: steps(path), to: steps(to) });
const quote = (path) => ({ op: 'quote', path: steps(path) });

const cases = [
  ['a value, keeping its comment', 'a:   x   # why\n', [set('a', 'z')], 'a:   z   # why\n'],
  ['a value in its quotes', `a: 'x'\nb: "x"\n`, [set('a', "it's"), set('b', 'z')], `a: 'it''s'\nb: "z"\n`],
  ['a string that kubectl would misread', 'a: x\nb: x\n', [set('a', 'yes'), set('b', '0o17')], 'a: "yes"\nb: "0o17"\n'],
  ['an empty value', 'a: # why\nb: 1\n', [set('a', 'x')], 'a: x # why\nb: 1\n'],
  ['an empty value with a mapping', 'a: # why\nb: 1\n', [set('a.c', 1)], 'a: # why\n  c: 1\nb: 1\n'],
  ['into an empty mapping', 'a: {}\n', [set('a.b.c', 1)], 'a:\n  b:\n    c: 1\n'],
  [
    'a field with its parents, indented like the rest',
    'a:\n    b: 1\nc: 2',
    [set('a.d.e', {})],
    'a:\n    b: 1\n    d:\n        e: {}\nc: 2',
  ],
  ['a list like the others', 'a:\n- x\n', [set('b', ['z']), set('a.1', 'w')], 'a:\n- x\n- w\nb:\n- z\n'],
  ['with CRLF', 'a:\r\n  b: 1\r\n', [set('a.c.d', 2)], 'a:\r\n  b: 1\r\n  c:\r\n    d: 2\r\n'],
  ['in flow style', 'a: { b: 1 }\n', [set('a.c.d', 'x, z')], 'a: { b: 1, c: {d: "x, z"} }\n'],
  [
    'in JSON',
    '{\n  "a": {\n    "b": 1\n  }\n}\n',
    [set('a.c.d', 'x')],
    '{\n  "a": {\n    "b": 1,\n    "c": {\n      "d": "x"\n    }\n  }\n}\n',
  ],
  ['before a block scalar that ends the file', 'a:\n  b: |\n    x', [set('a.c', 1)], 'a:\n  c: 1\n  b: |\n    x'],
  [
    'beside brackets and quotes that only kubectl accepts',
    'a:\n  l: [x,\n  z\n]\n  q: "one\n  two"\n  b: 1\n',
    [move('a.b', 'a.c.d'), move('a.l', 'a.m')],
    'a:\n  m: [x,\n  z\n]\n  q: "one\n  two"\n  c:\n    d: 1\n',
  ],
  ['an alias, not its anchor', 'a: &x one\nb: *x\n', [set('b', 'two')], 'a: &x one\nb: two\n'],
  ['over a merged field', 'a: &x\n  k: 1\nb:\n  <<: *x\n', [set('b.k', 2)], 'a: &x\n  k: 1\nb:\n  <<: *x\n  k: 2\n'],
  [
    'an anchored mapping when its alias gets the same',
    'a: &x\n  k: 1\nb: *x\n',
    [set('a.k', 2), set('b.k', 2)],
    'a: &x\n  k: 2\nb: *x\n',
  ],
  [
    'removes a field and no comment but its own',
    'a: 1\n# about b\nb:\n  c: 1 # gone\nd: 2\n',
    [remove('b')],
    'a: 1\n# about b\nd: 2\n',
  ],
  ['removes the first field of an item', 'a:\n- b: 1\n  c: 2\n', [remove('a.0.b')], 'a:\n- c: 2\n'],
  ['removes every field', 'a: # why\n  b: 1\n  c: 2', [remove('a.b'), remove('a.c')], 'a: {} # why'],
  ['removes from JSON', '{"a": 1, "b": 2, "c": 3}', [remove('a'), remove('c')], '{"b": 2}'],
  ['renames a key', 'a:\n  b: |\n     x\n  c: 1\n', [move('a.b', 'a.d')], 'a:\n  d: |\n     x\n  c: 1\n'],
  [
    'wraps fields in place',
    "a:\n  - k: 'x' # one\n    p: z # two\n",
    [move('a.0.k', 'a.0.e.k'), move('a.0.p', 'a.0.e.p')],
    "a:\n  - e:\n      k: 'x' # one\n      p: z # two\n",
  ],
  [
    'wraps fields in flow style',
    'a: [{k: x, p: z}]\n',
    [move('a.0.k', 'a.0.e.k'), move('a.0.p', 'a.0.e.p')],
    'a: [{e: {k: x, p: z}}]\n',
  ],
  ['wraps an item', 'a:\n  - x # one\n', [move('a.0', 'a.0.e.k')], 'a:\n  - e:\n      k: x # one\n'],
  [
    'moves a block with its comments',
    'a:\n  l:\n    # first\n    - x\n  m:\n    k: 1\n',
    [move('a.l', 'a.m.o')],
    'a:\n  m:\n    k: 1\n    o:\n      # first\n      - x\n',
  ],
  ['moves up', 'a:\n  t:\n    k: 1\n  b: 2\n', [move('a.t', 't')], 'a:\n  b: 2\nt:\n  k: 1\n'],
  ['moves a block into brackets', 'l:\n  - x\nm: {k: 1}\n', [move('l', 'm.o')], 'm: {k: 1, o: [x]}\n'],
  ['copies a field', "a: 'x'\nb:\n  k: 1\n", [copy('a', 'b.c')], "a: 'x'\nb:\n  k: 1\n  c: 'x'\n"],
  [
    'quotes a scalar as it is written',
    'a: 0755 # mode\nb: [1.10]\n',
    [quote('a'), quote('b.0')],
    'a: "0755" # mode\nb: ["1.10"]\n',
  ],
  [
    'under keys that kubectl reads as booleans or numbers',
    'on: no\nFalse:\n  010: 5\n',
    [quote('true'), { op: 'quote', path: ['false', '8'] }],
    'on: "no"\nFalse:\n  010: "5"\n',
  ],
  ['beside a quoted key that reads the same', 'on: 1\n"yes": 2\n', [quote('true')], 'on: "1"\n"yes": 2\n'],
  [
    'part of a folded string',
    'a: >\n  one two\n  two\n',
    [{ op: 'replace', path: ['a'], from: 'two', to: '2', occurrence: 1 }],
    'a: >\n  one two\n  2\n',
  ],
];

describe('an edit', () => {
  test.each(cases)('%s', (_, text, edits, expected) => expect(edit(text, ...[edits].flat())).toBe(expected));

  test.each([
    ['would reach an alias', 'a: &x one\nb: *x\n', set('a', 'two'), /anchor/],
    ['would reach an alias with a version', 'a: &x v1beta1\nb: *x\n', set('a', 'v1'), /anchor/],
    ['would orphan an alias', 'a: &x one\nb: *x\n', remove('a'), /anchor/],
    ['would overwrite a field', 'a: 1\nb: 2\n', move('a', 'b'), /already set/],
    ['would uncover a repeated key', 'a: 1\na: 2\nb: 3\n', remove('a'), /repeated key/],
    ['goes through a scalar', 'a: 1\n', set('a.b', 2), /no place/],
    ['would lose a comment', 'l:\n  - x # why\nm: {k: 1}\n', move('l', 'm.o'), /comment/],
  ])('is declined when it %s', (_, text, change, reason) => expect(edit(text, change).declined).toMatch(reason));
});
