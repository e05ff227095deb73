import type { Constraint, Schema } from '../schema/definition';
import { listed } from '../util/words';

export const has = (...fields: string[]): Schema => ({ required: fields });

const quoted = (fields: readonly string[], conjunction = 'and'): string =>
  listed(
    fields.map((field) => `\`${field}\``),
    conjunction,
  );

const eachOf = (fields: readonly string[]): Schema[] => fields.map((field) => has(field));

export const exactlyOneOf = (...fields: string[]): Constraint => ({
  schema: { oneOf: eachOf(fields) },
  message: `must have exactly one of ${quoted(fields)}`,
});

export const atLeastOneOf = (...fields: string[]): Constraint => ({
  schema: { anyOf: eachOf(fields) },
  message: `must have ${quoted(fields, 'or')}`,
});

export const notBoth = (first: string, second: string): Constraint => ({
  schema: { not: has(first, second) },
  message: `must not have both ${quoted([first, second])}`,
});

export const noneOf = (...fields: string[]): Constraint => ({
  schema: { not: { anyOf: eachOf(fields) } },
  message: `must not have ${quoted(fields, 'or')}`,
});
