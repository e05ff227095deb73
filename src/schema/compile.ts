import { Ajv, type SchemaObject, type ValidateFunction } from 'ajv';
import { cached, lazy } from '../util/collections';
import type { Schema } from './definition';
import { formatNamed } from './formats';
import { goPattern } from './patterns';

const ajv = lazy(() =>
  new Ajv({
    allErrors: true,
    ownProperties: true,
    strict: false,
    meta: false,
    validateSchema: false,
    messages: false,
    addUsedSchema: false,
    multipleOfPrecision: 9,
    code: { optimize: false, regExp: Object.assign((source: string) => goPattern(source), { code: 'goPattern' }) },
  }).addKeyword({
    keyword: 'kubernetesFormat',
    type: 'string',
    errors: false,
    compile: (name: string) => formatNamed(name)?.test ?? (() => true),
  }),
);

const sharedKeywords = [
  'pattern',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
  'multipleOf',
] as const;

/** The keywords that judge a value without looking at what is in it, as JSON Schema spells them. */
function ownKeywords(schema: Schema): SchemaObject {
  const types = schema['x-kubernetes-int-or-string'] ? ['integer', 'string'] : schema.type ? [schema.type] : undefined;
  const keywords: SchemaObject = {
    type: types,
    enum: schema.enum?.length ? schema.enum : undefined,
    kubernetesFormat: formatNamed(schema.format) && schema.format,
    [schema.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum']: schema.minimum,
    [schema.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum']: schema.maximum,
    required: schema.required?.filter((name) => schema.properties?.[name]?.default === undefined),
  };
  for (const keyword of sharedKeywords) keywords[keyword] = schema[keyword];
  return keywords;
}

function allKeywords(schema: Schema): SchemaObject {
  const { properties, additionalProperties, items, allOf, anyOf, oneOf, not } = schema;
  return {
    ...ownKeywords(schema),
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, allKeywords(each)])),
    additionalProperties:
      typeof additionalProperties === 'object' ? allKeywords(additionalProperties) : additionalProperties,
    items: items && allKeywords(items),
    allOf: allOf?.map(allKeywords),
    anyOf: anyOf?.map(allKeywords),
    oneOf: oneOf?.map(allKeywords),
    not: not && allKeywords(not),
  };
}

// Most nodes of a CRD have the same few keywords, so they share their code.
const compiled = new Map<string, ValidateFunction>();

const compile = (keywords: SchemaObject): ValidateFunction =>
  cached(compiled, JSON.stringify(keywords), (text) => ajv().compile(JSON.parse(text) as SchemaObject));

/** Judges one node. The nodes below it are compiled when a document first has them. */
export const compileNode = (schema: Schema): ValidateFunction => compile(ownKeywords(schema));

const subtrees = new WeakMap<Schema, ValidateFunction>();

/** Judges a whole value, as the branches of `oneOf` and its like do. */
export const compileSubtree = (schema: Schema): ValidateFunction =>
  cached(subtrees, schema, () => compile(allKeywords(schema)));
