import { isMapping, type Mapping, type Value, valueAt } from '../manifests/value';

/**
 * What a property selects among the fields that a store listed. Operators read a property that is no field's name as a
 * path or a query, so it is only `absent` where that cannot find anything either.
 */
export function fieldsAt(fields: Mapping, property: Value | undefined): Mapping | 'absent' | 'unlisted' {
  if (property == null || property === '') return fields;
  if (typeof property !== 'string') return 'unlisted';
  if (Object.hasOwn(fields, property)) return asFields(fields[property]);
  if (/[\\*?#@|[\]{}!]/.test(property)) return 'unlisted';
  let found: Value | undefined = fields;
  for (const step of property.split('.')) {
    // A list is not listed, so it looks like text.
    if (!isMapping(found)) return 'unlisted';
    found = valueAt(found, step);
    if (found === undefined) return 'absent';
  }
  return asFields(found);
}

const asFields = (value: Value | undefined) => (isMapping(value) ? value : 'unlisted');
