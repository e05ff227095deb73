import { Environment, EvaluationError, Optional, type ParseResult } from '@marcbachmann/cel-js';
import { cached, lazy } from '../util/collections';
import { limits } from '../util/limits';
import { isList, isMapping, type Value } from '../manifests/value';
import { addKubernetesFunctions } from './cel-functions';
import { meteredSource } from './cel-metering';
import type { CelRule, Schema } from './definition';
import type { Skip } from './relations';
import { childSchema, fieldsOf } from './structure';

let stepsLeft = 0;

function pay(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new RangeError('The rule is too costly.');
}

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length / 10;
  if (isList(value)) return value.length;
  return isMapping(value) ? Object.keys(value).length : 0;
}

/** A literal can hold one value many times, so it pays for each. */
function payForAll(value: unknown): void {
  pay(1 + sizeOf(value));
  if (isList(value) || (isMapping(value) && !(value instanceof Uint8Array))) Object.values(value).forEach(payForAll);
}

const environment = addKubernetesFunctions(
  new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false, enableOptionalTypes: true }),
)
  .registerFunction('metered(dyn, int): dyn', (value: unknown, weight: bigint) => {
    pay(1 + sizeOf(value) * Number(weight));
    return value;
  })
  .registerFunction('built(dyn): dyn', (value: unknown) => {
    payForAll(value);
    return value;
  });

const programs = new Map<string, ParseResult>();

const programFor = (rule: string): ParseResult =>
  cached(programs, rule, () => environment.parse(meteredSource(environment.parse(rule).ast)));

const reserved =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const escapes: Readonly<Record<string, string>> = {
  __: '__underscores__',
  '.': '__dot__',
  '-': '__dash__',
  '/': '__slash__',
};

/** The names under which a rule can reach a field. */
const namesFor = (field: string): string[] =>
  reserved.test(field) ? [field, `__${field}__`] : [field.replace(/__|[./-]/g, (found) => escapes[found] ?? found)];

/** The schema decides a value's CEL type. */
function typed(schema: Schema | undefined, value: Value): unknown {
  if (typeof value === 'number') return schema?.type !== 'number' && Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value === 'string') {
    if (schema?.format === 'duration') return environment.evaluate('duration(value)', { value });
    if (schema?.format === 'byte') return Buffer.from(value, 'base64');
    return schema?.format === 'date' || schema?.format === 'date-time' ? new Date(value) : value;
  }
  if (isList(value)) return value.map((item) => typed(schema?.items, item));
  if (!isMapping(value)) return value;
  const fields = fieldsOf(schema);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, entry]) => {
      const child = typed(childSchema(schema, key), entry);
      return (Object.hasOwn(fields, key) ? namesFor(key) : [key]).map((name) => [name, child]);
    }),
  );
}

/** Errors that the server meets too, and refuses the object for. Any other is a gap in this engine. */
const runtimeErrors = new Set([
  'no_such_key',
  'index_out_of_range',
  'index_out_of_bounds',
  'division_by_zero',
  'modulo_by_zero',
  'int_conversion_error',
  'invalid_duration',
  'invalid_timestamp',
]);

const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ').slice(0, 300);

function problemWith({ rule, message, optionalOldSelf }: CelRule, self: () => unknown, skip: Skip): string | undefined {
  // Such a rule compares with the stored object, and is not run on a new one.
  if (!optionalOldSelf && /\boldSelf\b/.test(rule)) return undefined;
  stepsLeft = limits.celSteps;
  let result: unknown;
  try {
    result = programFor(rule)({ self: self(), oldSelf: Optional.none() });
  } catch (error) {
    if (error instanceof EvaluationError && runtimeErrors.has(error.code)) result = false;
  }
  if (stepsLeft < 0) skip(`the CRD's rule \`${oneLine(rule)}\` takes more than the limit of ${limits.celSteps} steps`);
  else if (typeof result !== 'boolean') skip(`the CRD's rule \`${oneLine(rule)}\` uses CEL that this check cannot run`);
  else if (!result)
    return `breaks a rule of its CRD: ${message ? oneLine(message).replace(/\.$/, '') : `\`${oneLine(rule)}\``}`;
  return undefined;
}

/** What the first broken CEL rule of `schema` says of a value that has its defaults. */
export function checkCel(schema: Schema, value: Value, skip: Skip): string | undefined {
  const self = lazy(() => typed(schema, value));
  for (const rule of schema['x-kubernetes-validations'] ?? []) {
    const problem = problemWith(rule, self, skip);
    if (problem) return problem;
  }
  return undefined;
}
