import { cached } from '../util/collections';
import { isList, isMapping, lacks, type Mapping, mappingAt, type Path, type Value, valueAt } from '../manifests/value';
import { nearest } from '../util/words';
import type { Schema } from './definition';
import { childSchema, fieldsOf, schemaAt } from './structure';
import type { Correction } from './violation';

const squeezed = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

const fieldsBelow = new WeakMap<Schema, Map<string, Path[]>>();

/** The fields of that name in the schema and up to two levels down, nearest first. */
function pathsBelow(schema: Schema, name: string): Path[] {
  const index = cached(fieldsBelow, schema, () => {
    const paths = new Map<string, Path[]>();
    let level: [Path, Schema][] = [[[], schema]];
    for (let depth = 0; depth < 3; depth++) {
      level = level.flatMap(([path, parent]) =>
        Object.entries(fieldsOf(parent)).map(([key, field]): [Path, Schema] => [[...path, key], field]),
      );
      for (const [path] of level) if (path[0] !== 'status') cached(paths, String(path.at(-1)), () => []).push(path);
    }
    return paths;
  });
  return index.get(name) ?? [];
}

const fits = (schema: Schema | undefined, value: Value | undefined): boolean =>
  !schema?.type || ((schema.type === 'object') === isMapping(value) && (schema.type === 'array') === isList(value));

/** How far-fetched it is that the field at `path` was meant to be at `to`. */
function costOf(root: Schema, object: Mapping, path: Path, to: Path, up: number): number {
  const above = to.slice(0, path.length - 1 - up);
  const newParents = to
    .slice(above.length, -1)
    .filter((_, index) => lacks(object, ...to.slice(0, above.length + index + 1))).length;
  // Where only one field may be set, such as a provider, a second one is not what was meant.
  const schema = schemaAt(root, above);
  const isChosen =
    schema?.maxProperties === 1 && Object.keys(mappingAt(object, ...above)).some((key) => childSchema(schema, key));
  // With the `spec:` line left out, its fields fall under `metadata`.
  const lostSpec = newParents === 1 && to.length === 2 && to[0] === 'spec' && path.length === 2;
  if (newParents && ((up && !lostSpec) || (isChosen && lacks(object, ...to.slice(0, above.length + 1)))))
    return Infinity;
  if (!fits(schemaAt(root, to), valueAt(object, ...path))) return Infinity;
  return up + to.length - above.length + newParents / 2 + (lacks(object, ...to) ? 0 : 0.25);
}

/** The nearest places that have a field of this name. */
function placesFor(root: Schema, object: Mapping, path: Path): Path[] {
  const places = [0, 1, 2, 3].slice(0, path.length).flatMap((up) => {
    const above = path.slice(0, -1 - up);
    const schema = schemaAt(root, above);
    return (schema ? pathsBelow(schema, String(path.at(-1))) : []).map((below) => {
      const to = [...above, ...below];
      return { to, cost: costOf(root, object, path, to, up) };
    });
  });
  const least = Math.min(4, ...places.map(({ cost }) => cost));
  return places.filter(({ cost }) => cost === least).map(({ to }) => to);
}

/** A map that takes any key and was left empty, as when its entries are not indented under it. */
function emptyMapsBeside(root: Schema, object: Mapping, path: Path): Path[] {
  const parent = path.slice(0, -1);
  return Object.entries(fieldsOf(schemaAt(root, parent)))
    .filter(([name, field]) => field.additionalProperties && valueAt(object, ...parent, name) === null)
    .map(([name]) => [...parent, name, ...path.slice(-1)]);
}

/** What an unknown field was meant to be, most likely first. */
export function meaningsOf(root: Schema, object: Mapping, path: Path): Extract<Correction, { op: 'move' }>[] {
  const name = String(path.at(-1));
  const parent = path.slice(0, -1);
  const siblings = Object.keys(fieldsOf(schemaAt(root, parent)));
  const respelt = siblings.find((sibling) => squeezed(sibling) === squeezed(name));
  if (respelt) return [{ op: 'move', to: [...parent, respelt], isCertain: true }];

  const absent = siblings.filter((sibling) => lacks(object, ...parent, sibling));
  const near = nearest(name, absent) ?? shuffled(name, siblings) ?? shortened(name, absent);
  const places = placesFor(root, object, path);
  // A field with this very name somewhere else is more likely than a slip of the fingers.
  const isFree = places.some((to) => lacks(object, ...to));
  if (near && !isFree) return [{ op: 'move', to: [...parent, near], isCertain: false }];
  const meant = places.length ? places : emptyMapsBeside(root, object, path);
  return meant.map((to) => ({ op: 'move', to, isCertain: false }));
}

/** A field with the same letters in another order. */
const shuffled = (name: string, siblings: readonly string[]): string | undefined =>
  siblings.find(
    (sibling) => sibling.length === name.length && sibling.split('').sort().join() === name.split('').sort().join(),
  );

/** The one field whose name ends with this one, as `secretStoreRef` does with `storeRef`. */
function shortened(name: string, siblings: readonly string[]): string | undefined {
  const [only, another] = siblings.filter((sibling) => squeezed(sibling).endsWith(squeezed(name)));
  return name.length >= 6 && another === undefined ? only : undefined;
}
