import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseDocument, visit } from 'yaml';
import { composed, spliced } from '../../src/fixes/text/splice';
import { edit } from '../support/fixing';

const settings = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 600) };

const key = fc.constantFrom('a', 'b', 'c', 'd', 'long.key/x', 'é');
const scalar = fc.constantFrom(
  'x',
  'two words',
  'a: b',
  'a, b',
  '#no',
  '',
  'é😀',
  'one\ntwo\n',
  '$&',
  'v1',
  7,
  true,
  null,
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const root = fc.dictionary(key, value, { minKeys: 1, maxKeys: 4, noNullPrototype: true });
const layout = fc.record({
  indent: fc.integer({ min: 2, max: 5 }),
  indentSeq: fc.boolean(),
  style: fc.constantFrom('block', 'block', 'mixed', 'comments', 'json', 'compact'),
  crlf: fc.boolean(),
  trimmed: fc.boolean(),
});

function written(data, { indent, indentSeq, style, crlf, trimmed }) {
  const document = parseDocument(JSON.stringify(data));
  let seen = 0;
  visit(document, {
    Collection: (_, node, path) =>
      void (node.flow = !node.items.length || (style === 'mixed' && path.length > 1 && seen++ % 2 === 0)),
    Scalar(place, node) {
      node.type = undefined;
      if (style === 'comments' && place === 'key') node.commentBefore = ` note ${seen++}`;
    },
  });
  const text =
    { json: JSON.stringify(data, null, indent), compact: JSON.stringify(data) }[style] ??
    document.toString({ indent, indentSeq });
  return (trimmed && !text.includes('|') ? text.trimEnd() : text).replaceAll('\n', crlf ? '\r\n' : '\n');
}

const isCollection = (data) => typeof data === 'object' && data !== null;
const at = (data, path) => path.reduce((inner, step) => inner[step], data);
const pathsIn = (data, path = []) => [
  path,
  ...Object.entries(isCollection(data) ? data : {}).flatMap(([step, child]) =>
    pathsIn(child, [...path, Array.isArray(data) ? Number(step) : step]),
  ),
];

/** Picks an edit that makes sense for `data`, and makes it there, with none of the code under test. */
function make(data, { op, pick, other, fresh, deep }, serial) {
  const paths = pathsIn(data).filter((path) => path.length && (op !== 'move' || typeof path.at(-1) === 'string'));
  const path = paths[pick % paths.length];
  if (!path) return [];
  const parent = at(data, path.slice(0, -1));
  const old = parent[path.at(-1)];
  if (op === 'set') {
    parent[path.at(-1)] = structuredClone(fresh);
    return { op, path, value: fresh };
  }
  if (op === 'remove' && Array.isArray(parent)) parent.splice(path.at(-1), 1);
  else if (op === 'remove' || op === 'move') delete parent[path.at(-1)];
  if (op === 'remove') return { op, path };
  const homes = pathsIn(data).filter((each) => at(data, each)?.constructor === Object);
  const home = homes[other % homes.length];
  const content = structuredClone(op === 'add' ? fresh : old);
  at(data, home)[`new${serial}`] = deep ? { inner: content } : content;
  const to = [...home, `new${serial}`, ...(deep ? ['inner'] : [])];
  return op === 'add' ? { op: 'set', path: to, value: fresh } : { op, path, to };
}

const wishes = fc.array(
  fc.record({
    op: fc.constantFrom('set', 'add', 'remove', 'move', 'copy'),
    pick: fc.nat(),
    other: fc.nat(),
    fresh: value,
    deep: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);

test('edits give exactly the value asked for, in the line endings and syntax of the file, and are seldom declined', () => {
  let declined = 0;
  fc.assert(
    fc.property(root, layout, wishes, (data, form, wished) => {
      const text = written(data, form);
      const expected = structuredClone(data);
      const edits = wished.flatMap((wish, serial) => make(expected, wish, serial));
      const result = edit(text, ...edits);
      if (result.declined) declined++;
      if (result.declined) return;
      expect((/json|compact/.test(form.style) ? JSON.parse : parse)(result)).toEqual(expected);
      if (text.includes('\r\n')) expect(result).not.toMatch(/[^\r]\n/);
      if (wished.every(({ op }) => op !== 'set' && op !== 'remove'))
        for (const note of text.match(/# note \d+/g) ?? []) expect(result).toContain(note);
    }),
    settings,
  );
  expect(declined / settings.numRuns).toBeLessThan(0.01);
});

test('edits never crash on text that is hardly YAML', () => {
  const piece = fc.constantFrom(
    'a:',
    'b:',
    ' ',
    '  ',
    '\n',
    '\n',
    '\r\n',
    '- ',
    '? ',
    '&x ',
    '*x',
    '<<: ',
    '!!str ',
    '|+',
    '>',
    '{',
    '}',
    '[',
    ']',
    ',',
    '# c',
    '"q"',
    '1',
  );
  const path = fc.array(fc.constantFrom('a', 'b', 'z', 0, 1), { minLength: 1, maxLength: 3 });
  const any = fc.record({ op: fc.constantFrom('set', 'remove', 'move', 'copy', 'quote'), path, to: path, value });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), fc.array(any, { minLength: 1, maxLength: 2 }), (pieces, edits) => {
      const text = `z: 1\na: ${pieces.join('')}`;
      const result = edit(text, ...edits);
      if (!result.declined && result !== text) expect(parseDocument(result, { uniqueKeys: false }).errors).toEqual([]);
    }),
    settings,
  );
});

test('two rounds of splices compose into one', () => {
  const cuts = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.string({ maxLength: 3 })), { maxLength: 5 });
  const splicesIn = (text, list) => {
    let end = 0;
    return list
      .map(([gap, length, inserted]) => ({ start: (end += gap), end: (end += length), text: inserted, owners: [] }))
      .filter((splice) => splice.end <= text.length);
  };
  fc.assert(
    fc.property(fc.string({ minLength: 10, maxLength: 20 }), cuts, cuts, (text, one, two) => {
      const first = splicesIn(text, one);
      const second = splicesIn(spliced(text, first), two);
      const result = spliced(spliced(text, first), second);
      expect(spliced(text, composed(first, second, result))).toBe(result);
    }),
    settings,
  );
});
