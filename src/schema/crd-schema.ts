import { isList, isMapping, type Mapping, textAt, Unknown, type Value } from '../manifests/value';
import type { Schema } from './definition';

type SchemaReader = (value: Value) => unknown;

const isKnown = (value: Value): boolean =>
  !(value instanceof Unknown) && (typeof value !== 'object' || value === null || Object.values(value).every(isKnown));

const text: SchemaReader = (value) => (typeof value === 'string' && value ? value : undefined);
const number: SchemaReader = (value) => (typeof value === 'number' ? value : undefined);
const flag: SchemaReader = (value) => value === true || undefined;
const filled = <T>(items: T[]): T[] | undefined => (items.length ? items : undefined);
const names: SchemaReader = (value) =>
  isList(value) ? filled(value.filter((name) => typeof name === 'string')) : undefined;
const schema: SchemaReader = (value) => (isMapping(value) ? schemaOf(value) : undefined);
const schemas: SchemaReader = (value) =>
  isList(value) && value.every(isMapping) ? filled(value.map(schemaOf)) : undefined;

const properties: SchemaReader = (value) => {
  const fields = Object.entries(isMapping(value) ? value : {}).map(([name, field]) => [
    name,
    schema(field ?? {}) ?? anyValue,
  ]);
  return fields.length ? Object.fromEntries(fields) : undefined;
};

const celRules: SchemaReader = (value) =>
  filled(
    (isList(value) ? value : []).filter(isMapping).flatMap((entry) => {
      const rule = textAt(entry, 'rule');
      return rule ? { rule, message: textAt(entry, 'message'), optionalOldSelf: entry.optionalOldSelf === true } : [];
    }),
  );

const anyValue: Schema = { nullable: true, 'x-kubernetes-preserve-unknown-fields': true };

const keywords = Object.entries({
  type: (value) =>
    typeof value === 'string' && /^(?:object|array|string|integer|number|boolean)$/.test(value) ? value : undefined,
  format: text,
  nullable: flag,
  default: (value) => value ?? undefined,
  enum: (value) => (isList(value) && isKnown(value) ? filled([...value]) : undefined),
  pattern: text,
  minLength: number,
  maxLength: number,
  minimum: number,
  maximum: number,
  exclusiveMinimum: flag,
  exclusiveMaximum: flag,
  multipleOf: number,
  minItems: number,
  maxItems: number,
  minProperties: number,
  maxProperties: number,
  required: names,
  properties,
  additionalProperties: (value) => (typeof value === 'boolean' ? value : schema(value)),
  items: schema,
  allOf: schemas,
  anyOf: schemas,
  oneOf: schemas,
  not: schema,
  'x-kubernetes-int-or-string': flag,
  'x-kubernetes-preserve-unknown-fields': flag,
  'x-kubernetes-embedded-resource': flag,
  'x-kubernetes-list-type': (value) => (value === 'set' || value === 'map' ? value : undefined),
  'x-kubernetes-list-map-keys': names,
  'x-kubernetes-validations': celRules,
} satisfies Record<Exclude<keyof Schema, 'constraints'>, SchemaReader>);

/** The part of a written schema that affects a verdict. A keyword that is malformed or templated is left out. */
export function schemaOf(written: Mapping): Schema {
  const result: Record<string, unknown> = {};
  for (const [keyword, read] of keywords) {
    const value = written[keyword];
    const kept = value === undefined ? undefined : read(value);
    if (kept !== undefined) result[keyword] = kept;
  }
  return result;
}
