// The keywords that relate the parts of a value to each other. They see it with its defaults.
import { isList, isMapping, type Path, type Value } from '../manifests/value';
import { listed } from '../util/words';
import { compileSubtree } from './compile';
import type { Schema } from './definition';
import { code, describeBranches } from './describe';
import { engines } from './engines';
import { dependsOnUnknown, holdsUnknown } from './structure';
import { type Violation, violation } from './violation';

/** Takes a reason that completes "not checked because ...". */
export type Skip = (reason: string) => void;

const isKeyed = (schema: Schema): boolean => /^(?:set|map)$/.test(schema['x-kubernetes-list-type'] ?? '');

export const hasRelations = (schema: Schema): boolean =>
  isKeyed(schema) ||
  Boolean(
    schema.allOf ??
      schema.anyOf ??
      schema.oneOf ??
      schema.not ??
      schema.constraints ??
      schema['x-kubernetes-validations'],
  );

const inKeyOrder = (_key: string, value: unknown): unknown =>
  isMapping(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

function repeatedItems(schema: Schema, items: readonly Value[], path: Path): Violation[] {
  const keys = schema['x-kubernetes-list-type'] === 'map' ? schema['x-kubernetes-list-map-keys'] : undefined;
  const seen = new Map<string, number>();
  return items.flatMap((item, index) => {
    const identity = keys && isMapping(item) ? keys.map((key) => item[key] ?? null) : item;
    if (holdsUnknown(identity)) return [];
    const text = JSON.stringify(identity, inKeyOrder);
    const first = seen.get(text);
    if (first === undefined) seen.set(text, index);
    const problem = keys ? `has the same ${listed(keys.map(code))} as item ${first}` : `repeats item ${first}`;
    return first === undefined ? [] : violation('invalid-value', [...path, index], problem);
  });
}

const breaks = (schema: Schema, value: Value): boolean =>
  !dependsOnUnknown(schema, value) && !compileSubtree(schema)(value);

const matches = (schema: Schema, value: Value): boolean => compileSubtree(schema)(value);

function brokenBranches({ allOf, anyOf, oneOf, not }: Schema, value: Value): string | undefined {
  const broken = allOf?.filter((branch) => breaks(branch, value));
  if (broken?.length) return describeBranches('allOf', broken);
  if (anyOf?.length && anyOf.every((branch) => breaks(branch, value))) return describeBranches('anyOf', anyOf);
  if (not && !dependsOnUnknown(not, value) && matches(not, value)) return describeBranches('not', [not]);
  if (!oneOf?.length || oneOf.some((branch) => dependsOnUnknown(branch, value))) return undefined;
  return oneOf.filter((branch) => matches(branch, value)).length === 1 ? undefined : describeBranches('oneOf', oneOf);
}

export function checkRelations(schema: Schema, value: Value, path: Path, skip: Skip): Violation[] {
  const repeated = isList(value) && isKeyed(schema) ? repeatedItems(schema, value, path) : [];
  if (repeated.length) return repeated;
  const problem =
    brokenBranches(schema, value) ??
    schema.constraints?.find((constraint) => breaks(constraint.schema, value))?.message ??
    (schema['x-kubernetes-validations'] && !holdsUnknown(value) ? engines.checkCel?.(schema, value, skip) : undefined);
  return problem === undefined ? [] : [violation('invalid-value', path, problem)];
}
