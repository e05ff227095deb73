import { isDeepStrictEqual } from 'node:util';
import { Declined } from '../manifests/edit';
import {
  entriesOf,
  isList,
  isMapping,
  type Mapping,
  type Path,
  Unknown,
  type Value,
  valueAt,
} from '../manifests/value';
import { unique } from '../util/collections';

/** One operation of a JSON patch. */
export type Operation = { readonly op: 'add' | 'replace' | 'remove'; readonly path: string; readonly value?: Value };

const pointerTo = (path: Path): string =>
  path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** The JSON patch that turns one value into another. */
export function operationsBetween(before: Value | undefined, after: Value | undefined, at: Path = []): Operation[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (after === undefined) return [{ op: 'remove', path: pointerTo(at) }];
  const areAlike =
    (isMapping(before) && isMapping(after)) || (isList(before) && isList(after) && before.length === after.length);
  if (!areAlike) return [{ op: before === undefined ? 'add' : 'replace', path: pointerTo(at), value: spelled(after) }];
  const steps = unique([before, after].flatMap((each) => entriesOf(each).map(([step]) => step)));
  return steps.flatMap((step) => operationsBetween(valueAt(before, step), valueAt(after, step), [...at, step]));
}

/** The merge patch that does the same. Kustomize knows no schema of a custom resource, so it replaces lists whole. */
export function mergeBetween(before: Mapping, after: Mapping): Mapping {
  const entries = unique([...Object.keys(before), ...Object.keys(after)]).flatMap((key): [string, Value][] => {
    const [old, now] = [valueAt(before, key), valueAt(after, key)];
    if (isDeepStrictEqual(old, now)) return [];
    return [[key, isMapping(old) && isMapping(now) ? mergeBetween(old, now) : spelled(now ?? null)]];
  });
  return Object.fromEntries(entries);
}

/** A value as text can hold it. A `${VARIABLE}` means the same wherever it is written; no other unknown does. */
export function spelled(value: Value): Value {
  if (value instanceof Unknown) {
    if (value.source !== 'variable') throw new Declined('a value that it needs is only known at deploy time');
    return value.text;
  }
  if (isList(value)) return value.map(spelled);
  return isMapping(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, spelled(each)]))
    : value;
}
