import { isMapping, type Mapping, type Value, valueAt } from '../manifests/value';

/**
 * What a property selects among the fields that a store listed. Operators read a property that is no field's name as a
 * path or a query, so it is only `absent` where that cannot find anything either.
 */
export function fieldsAt(fields: Mapping, property: Value | undefined): Value | 'absent' | 'unknown' {
  if (property == null || property === '') return fields;
  if (typeof property !== 'string') return 'unknown';
  if (Object.hasOwn(fields, property)) return fields[property] ?? null;
  if (/[\\*?#@|[\]{}!]/.test(property)) return 'unknown';
  let found: Value | undefined = fields;
  for (const step of property.split('.')) {
    // A list is not listed, so it looks like text.
    if (!isMapping(found)) return 'unknown';
    found = valueAt(found, step);
    if (found === undefined) return 'absent';
  }
  return found;
}
