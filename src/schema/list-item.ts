// kubectl leaves most objects to the server, but checks the items of a List itself: before defaults, with nulls still
// in place, and with `status`. It sees the schema without the parts that are nullable or keep unknown fields.
import { entriesOf, isList, isMapping, lacks, type Path, Unknown, type Value } from '../manifests/value';
import type { Schema } from './definition';
import { wrongType } from './describe';
import { childSchema, fieldsOf } from './structure';
import { missing, type Violation, violation } from './violation';

const inListAdvice = 'kubectl is stricter inside a List. Mend this, or make the item a document of its own.';

export function checkListItem(schema: Schema | undefined, value: Value, path: Path = []): Violation[] {
  if (!schema || schema.nullable || schema['x-kubernetes-preserve-unknown-fields'] || value instanceof Unknown)
    return [];
  const { type, required = [] } = schema;
  if (type && ((type === 'array') !== isList(value) || (type === 'object') !== isMapping(value))) {
    return [{ ...wrongType(schema, value, path), advice: inListAdvice }];
  }
  if (typeof value !== 'object' || value === null) return [];

  const fields = fieldsOf(schema);
  const absent = required.filter((name) => lacks(value, name) && !fields[name]?.nullable);
  return [
    ...absent.map((name) => missing([...path, name], { advice: inListAdvice })),
    ...entriesOf(value).flatMap(([step, entry]) => {
      const child = childSchema(schema, step);
      if (entry !== null) return checkListItem(child, entry, [...path, step]);
      const isDropped = !child || Object.hasOwn(fields, step);
      return isDropped ? [] : violation('invalid-value', [...path, step], 'has no value', { advice: inListAdvice });
    }),
  ];
}
