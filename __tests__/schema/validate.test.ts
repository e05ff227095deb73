import { beforeAll, describe, expect, test } from 'vitest';
import { Manifest } from '../../src/manifests/manifest';
import { fieldName, markOpen, Unknown } from '../../src/manifests/value';
import { loadSchemaEngines } from '../../src/schema/engines';
import { violationsOf } from '../../src/schema/validate';

const text = { type: 'string' };
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const ruled = (schema, rule) => ({ ...schema, 'x-kubernetes-validations': [{ rule }] });
const unknown = new Unknown('helm', '{{ . }}');

function judge(schema, spec, { partial = false, skip, status } = {}) {
  const value = { apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name: 'a' }, spec, status: status ?? null };
  const version = {
    name: 'v1',
    hasStatusSubresource: true,
    schema: object({ spec: schema, status: object({ a: text }) }),
  };
  const found = violationsOf(
    new Manifest({}, value, undefined, partial),
    { namespaced: true, versions: [version] },
    { skip },
  );
  return found.map(({ type, path }) => `${type} ${fieldName(path)}`);
}

beforeAll(loadSchemaEngines);

test('null counts as absent, and defaults come before `required`', () => {
  const schema = object({ a: { ...text, default: 'x' }, b: text }, { required: ['a', 'b'] });
  expect(judge(schema, { a: null, b: 'x', stray: null })).toEqual([]);
  expect(judge(schema, { b: null })).toEqual(['missing-field spec.b']);
});

test('only the field names of a status are judged', () => {
  expect(judge(text, 'a', { status: { a: 1, b: 1 } })).toEqual(['unknown-field status.b']);
});

test('list keys are compared after defaults', () => {
  const items = object({ a: { ...text, default: 'x' } });
  const schema = { type: 'array', items, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['a'] };
  expect(judge(schema, [{}, { a: 'y' }, { a: 'x' }])).toEqual(['invalid-value spec[2]']);
  expect(judge(schema, [{ a: unknown }, { a: unknown }])).toEqual([]);
});

describe('what is not known yet', () => {
  const schema = object({ a: { ...text, enum: ['x'] }, b: text }, { required: ['a'], not: { required: ['a', 'b'] } });

  test('causes no violation', () => {
    expect(judge(schema, { a: unknown, b: 'x' })).toEqual([]);
    expect(judge(schema, markOpen({}))).toEqual([]);
    expect(judge(schema, { $patch: 'merge', b: 'x' }, { partial: true })).toEqual([]);
    expect(judge(schema, { a: 'x', b: 'x' })).toEqual(['invalid-value spec']);
  });

  test('does not hide a wrong field', () => {
    expect(judge(schema, markOpen({ stray: unknown }))).toEqual(['unknown-field spec.stray']);
    expect(judge(schema, { b: 1 }, { partial: true })).toEqual(['invalid-value spec.b']);
  });
});

test('a pattern that would backtrack is matched at once', () => {
  expect(judge({ ...text, pattern: '^(a+)+$' }, `${'a'.repeat(200)}b`)).toEqual(['invalid-value spec']);
  expect(judge(ruled(text, "self.matches('^(a+)+$')"), `${'a'.repeat(200)}b`)).toEqual(['invalid-value spec']);
});

describe('CEL', () => {
  test('keeps the meaning of a rule', () => {
    const schema = ruled({ type: 'integer' }, 'self - (3 - 1) == 1 && !(self in [1, 2])');
    expect([judge(schema, 3), judge(schema, 5)]).toEqual([[], ['invalid-value spec']]);
  });

  test.each([
    ['loops too long', 'self.all(a, self.all(b, self.all(c, a != "")))', /limit/],
    ['doubles a string', `self${'.map(a, a + a)'.repeat(50)}.size() == 0`, /limit/],
    ['doubles a list', `[1]${'.map(a, [a, a])'.repeat(50)} == []`, /limit/],
    ['needs a function that is not there', 'isQuantity(self[0])', /cannot run/],
    ['does not parse', 'self.(', /cannot run/],
  ])('skips a rule that %s', (_, rule, reason) => {
    const skipped = [];
    const spec = Array.from({ length: 500 }, () => 'x');
    expect(judge(ruled({ type: 'array', items: text }, rule), spec, { skip: (why) => skipped.push(why) })).toEqual([]);
    expect(skipped).toEqual([expect.stringMatching(reason)]);
  });
});
