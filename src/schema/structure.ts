import { cached } from '../util/collections';
import { isList, isMapping, isOpen, mayGrow, openIf, type Path, Unknown, type Value } from '../manifests/value';
import type { Schema } from './definition';

const text: Schema = { type: 'string' };
const integer: Schema = { type: 'integer' };
const flag: Schema = { type: 'boolean' };
const time: Schema = { type: 'string', format: 'go-time' };
export const textMap: Schema = { type: 'object', additionalProperties: text };
export const anything: Schema = { 'x-kubernetes-preserve-unknown-fields': true };
const listOf = (properties: Record<string, Schema>, nullable = false): Schema => ({
  type: 'array',
  items: { type: 'object', properties, nullable },
});

/** CRDs say nothing of metadata, yet the server decodes it into these fields. */
const metadataFields: Readonly<Record<string, Schema>> = {
  name: text,
  namespace: text,
  labels: textMap,
  annotations: textMap,
  generateName: text,
  finalizers: { type: 'array', items: text },
  ownerReferences: listOf({
    apiVersion: text,
    kind: text,
    name: text,
    uid: text,
    controller: flag,
    blockOwnerDeletion: flag,
  }),
  uid: text,
  resourceVersion: text,
  selfLink: text,
  generation: integer,
  creationTimestamp: time,
  deletionTimestamp: time,
  deletionGracePeriodSeconds: integer,
  managedFields: listOf(
    {
      manager: text,
      operation: text,
      apiVersion: text,
      time,
      fieldsType: text,
      fieldsV1: anything,
      subresource: text,
    },
    true,
  ),
};

const objectSchemas = new WeakMap<Schema, Schema>();

/** The schema of a whole object, with the fields that every object has. */
export const objectSchema = (schema: Schema): Schema =>
  cached(objectSchemas, schema, () => {
    const { name = text, generateName = text } = schema.properties?.metadata?.properties ?? {};
    const metadata = { type: 'object', properties: { ...metadataFields, name, generateName } };
    const properties = { apiVersion: text, kind: text, ...schema.properties, metadata };
    return { ...schema, properties, 'x-kubernetes-embedded-resource': false };
  });

export const fieldsOf = (schema: Schema | undefined): Readonly<Record<string, Schema>> =>
  (schema?.['x-kubernetes-embedded-resource'] ? objectSchema(schema) : schema)?.properties ?? {};

const nothingKnown: Schema = {};

/** Undefined for an unknown field. */
export function childSchema(schema: Schema | undefined, step: string | number): Schema | undefined {
  if (typeof step === 'number') return schema?.items;
  const fields = fieldsOf(schema);
  if (Object.hasOwn(fields, step)) return fields[step];
  const others = schema?.additionalProperties;
  return others === true ? nothingKnown : others || undefined;
}

export const schemaAt = (root: Schema | undefined, path: Path): Schema | undefined => path.reduce(childSchema, root);

/** The value as the server judges it: `kubectl apply` has dropped the null fields, and defaults are filled in. */
export function settled(schema: Schema | undefined, value: Value): Value {
  let result: Exclude<Value, Unknown>;
  if (isList(value)) {
    const items = schema?.items;
    result = value.map((item) => settled(items, item ?? (items?.nullable ? null : (items?.default ?? null))));
  } else if (isMapping(value)) {
    const entries = new Map(Object.entries(value).filter(([, entry]) => entry !== null));
    for (const [name, field] of Object.entries(fieldsOf(schema))) {
      if (field.default !== undefined && !entries.has(name)) entries.set(name, field.default);
    }
    result = Object.fromEntries(
      Array.from(entries, ([name, entry]) => [name, settled(childSchema(schema, name), entry)]),
    );
  } else return value;
  return openIf(isOpen(value), result);
}

/** Whether any part of a value is only settled at deploy time. */
export const holdsUnknown = (value: Value | undefined): boolean =>
  mayGrow(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsUnknown));

/** Whether the verdict of `schema` could depend on such a part. */
export function dependsOnUnknown(schema: Schema, value: Value | undefined): boolean {
  if (mayGrow(value)) return true;
  if (typeof value !== 'object' || value === null) return false;
  if (schema.enum) return holdsUnknown(value);
  const { allOf = [], anyOf = [], oneOf = [], not } = schema;
  return (
    [...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])].some((branch) => dependsOnUnknown(branch, value)) ||
    Object.entries(value).some(([key, entry]) => {
      const child = childSchema(schema, isList(value) ? 0 : key);
      // An unknown may turn out null, and then the field is not there.
      const isCounted = schema.required?.includes(key) || schema.maxProperties !== undefined;
      return (isCounted && entry instanceof Unknown) || (child !== undefined && dependsOnUnknown(child, entry));
    })
  );
}
