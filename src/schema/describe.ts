// Puts what ajv found into words. Values may be secret, so only the schema is ever quoted.
import type { ErrorObject } from 'ajv';
import { isList, isMapping, type Path, type Value } from '../manifests/value';
import { count, listed, nearest } from '../util/words';
import type { Schema } from './definition';
import { formatNamed } from './formats';
import { missing, type Violation, violation } from './violation';

const typeWords: Readonly<Record<string, string>> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
};

const wholeNumber = /^(?:0|-?[1-9]\d{0,14})$/;

/** By type, the strings that would be of it without their quotes. */
const literals = new Map(Object.entries({ boolean: /^(?:true|false)$/, integer: wholeNumber, number: wholeNumber }));

export const code = (word: unknown): string => `\`${typeof word === 'string' ? word || '""' : JSON.stringify(word)}\``;

function typeOf(value: Value): string {
  if (value === null) return 'empty';
  if (typeof value === 'number' && !Number.isInteger(value)) return 'a fraction';
  if (isList(value)) return 'a list';
  return isMapping(value) ? 'a mapping' : `a ${typeof value}`;
}

export function wrongType(schema: Schema, value: Value, path: Path): Violation {
  const { type = '' } = schema;
  const expected = schema['x-kubernetes-int-or-string'] ? 'a whole number or a string' : (typeWords[type] ?? type);
  const found = (more?: Partial<Violation>) =>
    violation('invalid-value', path, `must be ${expected}, but it is ${typeOf(value)}`, { keyword: 'type', ...more });

  if (type === 'string' && (typeof value === 'number' || typeof value === 'boolean')) {
    const why = typeof value === 'boolean' ? 'y, n, yes, no, on, off, true and false as booleans' : 'it as a number';
    return found({
      advice: `Put quotes around it: without them kubectl reads ${why}.`,
      correction: { op: 'quote', isCertain: true },
    });
  }
  if (typeof value === 'string' && literals.get(type)?.test(value)) {
    return found({
      advice: 'Take the quotes away.',
      correction: { op: 'set', value: JSON.parse(value) as Value, isCertain: true },
    });
  }
  if (type === 'array' && value !== null) return found({ advice: 'Start each item with `- `.' });
  if (type === 'object' && isList(value)) return found({ advice: 'Write its fields without `- ` before them.' });
  return found(type === 'string' && isMapping(value) ? { advice: 'Put quotes around it, or write it under `|`.' } : {});
}

function notInEnum({ enum: allowed = [] }: Schema, value: Value, path: Path): Violation {
  const words = allowed.filter((each) => typeof each === 'string');
  const near = typeof value === 'string' ? nearest(value, words) : undefined;
  const isCertain = typeof value === 'string' && near?.toLowerCase() === value.toLowerCase();
  return violation('invalid-value', path, `must be ${listed(allowed.map(code), 'or', 12)}`, {
    keyword: 'enum',
    ...(near && { advice: `Did you mean ${code(near)}?`, correction: { op: 'set', value: near, isCertain } }),
  });
}

function problemOf(schema: Schema, keyword: string, limit: number): string {
  const side = keyword.startsWith('min') ? 'at least' : 'at most';
  switch (keyword) {
    case 'pattern':
      return `must match ${code(schema.pattern ?? '')}`;
    case 'kubernetesFormat':
      return `must be ${formatNamed(schema.format)?.description}`;
    case 'minLength':
    case 'maxLength':
      return keyword === 'minLength' && limit === 1
        ? 'must not be empty'
        : `must be ${side} ${count(limit, 'character')} long`;
    case 'minItems':
    case 'maxItems':
      return `must have ${side} ${count(limit, 'item')}`;
    case 'minProperties':
    case 'maxProperties':
      return `must have ${schema.minProperties === schema.maxProperties ? 'exactly' : side} ${count(limit, 'field')}`;
    case 'multipleOf':
      return `must be a multiple of ${schema.multipleOf}`;
    case 'exclusiveMinimum':
    case 'exclusiveMaximum':
      return `must be ${keyword === 'exclusiveMinimum' ? 'more' : 'less'} than ${limit}`;
    default:
      return `must be ${side} ${limit}`;
  }
}

export function describe(schema: Schema, value: Value, path: Path, { keyword, params }: ErrorObject): Violation {
  if (keyword === 'type') return wrongType(schema, value, path);
  if (keyword === 'enum') return notInEnum(schema, value, path);
  if (keyword === 'required') return missing([...path, String(params.missingProperty)]);
  return violation('invalid-value', path, problemOf(schema, keyword, Number(params.limit)), { keyword });
}

const requiredIn = (branch: Schema): string[] => [
  ...(branch.required ?? []),
  ...(branch.anyOf ?? []).flatMap(requiredIn),
];

const demands = { allOf: 'have', anyOf: 'have at least one of', oneOf: 'have exactly one of', not: 'not have' };

/** Such branches mostly choose between fields, so those are named. */
export function describeBranches(keyword: keyof typeof demands, branches: readonly Schema[]): string {
  const choices = branches.map((branch) =>
    requiredIn(branch)
      .map(code)
      .join(keyword === 'not' ? ' or ' : ' with '),
  );
  if (choices.includes('')) return `must meet the \`${keyword}\` condition of its CRD`;
  return `must ${demands[keyword]} ${listed(choices, 'and', 8)}`;
}
