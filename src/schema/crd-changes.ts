import { isDeepStrictEqual } from 'node:util';
import { isPlainName } from '../manifests/field-names';
import type { Path } from '../manifests/value';
import { listed } from '../util/words';
import type { Schema } from './definition';
import { code } from './describe';
import { anything } from './structure';

/** One way in which a schema became stricter, or fills in another value. */
export interface SchemaChange {
  /** The field in a manifest. `*` is any list item or map key. */
  readonly field: Path;
  /** `spec.data[].key`. */
  readonly name: string;
  /** Where it shows in the new schema. */
  readonly at: Path;
  readonly keyword: string;
  /** Completes a sentence that starts with the field's name. */
  readonly description: string;
}

type SchemaPlace = Pick<SchemaChange, 'field' | 'name' | 'at'>;

const into = ({ field, name, at }: SchemaPlace, step: string, written: string, ...keys: Path): SchemaPlace => ({
  field: [...field, step],
  name: name ? name + written : step,
  at: [...at, ...keys],
});

const keepsUnknown = (schema: Schema): boolean =>
  schema['x-kubernetes-preserve-unknown-fields'] === true || schema.additionalProperties === true;

const valuesOf = ({ additionalProperties }: Schema): Schema | undefined =>
  typeof additionalProperties === 'object' ? additionalProperties : undefined;

const fieldOf = ({ properties = {} }: Schema, name: string): Schema | undefined =>
  Object.hasOwn(properties, name) ? properties[name] : undefined;

/** The API server owns these, or no manifest sets them. */
const implicitFields = new Set(['apiVersion', 'kind', 'status']);

/** What `after` refuses that `before` takes, and the defaults that differ. `wasOpen`: unknown fields were kept. */
export const schemaChanges = (before: Schema | undefined, after: Schema, wasOpen = false): SchemaChange[] => [
  ...changesAt({ field: [], name: '', at: [] }, before ?? anything, after, wasOpen),
];

function* changesAt(place: SchemaPlace, before: Schema, after: Schema, wasOpen: boolean): Generator<SchemaChange> {
  const ownChanges = [...narrowings(before, after), ...defaultChange(before, after)];
  for (const [keyword, description] of ownChanges) yield { ...place, at: [...place.at, keyword], keyword, description };
  if (ownChanges.some(([keyword]) => keyword === 'type') && before.type) return;

  const isOpen = keepsUnknown(after) || valuesOf(after) !== undefined;
  const earlierValues = valuesOf(before) ?? (keepsUnknown(before) ? anything : undefined);
  if (!isOpen && after.type === 'object' && (earlierValues || (wasOpen && !place.field.length))) {
    yield { ...place, keyword: 'properties', description: 'no longer takes fields that the schema does not list' };
  }

  for (const name of new Set([before, after].flatMap(({ properties = {} }) => Object.keys(properties)))) {
    const [was, is] = [fieldOf(before, name) ?? earlierValues, fieldOf(after, name) ?? valuesOf(after)];
    if (!place.field.length && (implicitFields.has(name) || (name === 'metadata' && !is?.properties))) continue;
    const child = into(place, name, `.${name}`, 'properties', name);
    if (was && is) yield* changesAt(child, was, is, wasOpen);
    else if (is) yield* defaultChange({}, is).map(([keyword, description]) => ({ ...child, keyword, description }));
    else if (!isOpen)
      yield { ...child, at: [...place.at, 'properties'], keyword: 'removed', description: 'is removed' };
  }

  for (const [index, name] of (after.required ?? []).entries()) {
    const wasOptional = !before.required?.includes(name) || fieldOf(before, name)?.default !== undefined;
    if (!wasOptional || fieldOf(after, name)?.default !== undefined) continue;
    yield { ...into(place, name, `.${name}`, 'required', index), keyword: 'required', description: 'is now required' };
  }

  const values = valuesOf(after);
  if (values && earlierValues) {
    yield* changesAt(into(place, '*', '.*', 'additionalProperties'), earlierValues, values, wasOpen);
  }
  if (after.items) yield* changesAt(into(place, '*', '[]', 'items'), before.items ?? anything, after.items, wasOpen);
}

type Difference = [keyword: string, description: string];

/** A default may be a password, so it is printed only if all of its text reads like names. */
function shownDefault(value: unknown): string {
  const texts = JSON.stringify(value).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  return code(texts.every((text) => text === '""' || isPlainName(text.slice(1, -1))) ? value : '…');
}

function defaultChange({ default: was }: Schema, { default: is }: Schema): Difference[] {
  if (isDeepStrictEqual(was, is)) return [];
  if (is === undefined) return [['default', `no longer defaults to ${shownDefault(was)}`]];
  return [['default', `now defaults to ${shownDefault(is)}${was === undefined ? '' : `, not ${shownDefault(was)}`}`]];
}

const lowerBounds = ['minimum', 'minLength', 'minItems', 'minProperties'] as const;
const upperBounds = ['maximum', 'maxLength', 'maxItems', 'maxProperties'] as const;
const conditions = [
  'pattern',
  'format',
  'multipleOf',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'x-kubernetes-list-type',
  'x-kubernetes-list-map-keys',
] as const;
const junctors = ['allOf', 'anyOf', 'oneOf', 'not'] as const;

function typesOf(schema: Schema): readonly string[] | undefined {
  if (schema['x-kubernetes-int-or-string']) return ['integer', 'string'];
  if (schema.type === 'number') return ['number', 'integer'];
  return schema.type ? [schema.type] : undefined;
}

function* narrowings(before: Schema, after: Schema): Generator<Difference> {
  const [were, are] = [typesOf(before), typesOf(after)];
  if (are && !were?.every((type) => are.includes(type))) {
    const name = ({ type }: Schema) => type ?? 'integer or string';
    yield ['type', `must now be of type ${name(after)}${were ? `, not ${name(before)}` : ''}`];
    if (were) return;
  }

  const allowed = after.enum;
  const dropped = before.enum?.filter((value) => !allowed?.some((each) => isDeepStrictEqual(each, value)));
  if (allowed && !dropped) yield ['enum', `must now be ${listed(allowed.map(code), 'or')}`];
  else if (allowed && dropped?.length) yield ['enum', `no longer takes ${listed(dropped.map(code), 'or')}`];

  const has = (keyword: keyof Schema): Difference => [
    keyword,
    `now has \`${keyword}\` ${code(after[keyword])}${before[keyword] === undefined ? '' : `, not ${code(before[keyword])}`}`,
  ];
  for (const keyword of lowerBounds) {
    const floor = keyword === 'minimum' ? -Infinity : 0;
    if ((after[keyword] ?? floor) > (before[keyword] ?? floor)) yield has(keyword);
  }
  for (const keyword of upperBounds)
    if ((after[keyword] ?? Infinity) < (before[keyword] ?? Infinity)) yield has(keyword);

  const differs = (keyword: keyof Schema) =>
    after[keyword] !== undefined && !isDeepStrictEqual(after[keyword], before[keyword]);
  for (const keyword of conditions) if (differs(keyword)) yield has(keyword);
  for (const keyword of junctors) {
    if (differs(keyword) && !after['x-kubernetes-int-or-string']) yield [keyword, `has a new \`${keyword}\` condition`];
  }
  if (before.nullable && !after.nullable) yield ['nullable', 'no longer takes null'];

  const known = new Set(before['x-kubernetes-validations']?.map(({ rule }) => rule));
  if (after['x-kubernetes-validations']?.some(({ rule }) => !known.has(rule))) {
    yield ['x-kubernetes-validations', 'has a new CEL rule'];
  }
}
