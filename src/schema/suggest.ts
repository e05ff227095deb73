import { cached } from '../collections';
import { isList, isMapping, lacks, type Mapping, type Path, type Value, valueAt } from '../manifests/value';
import { nearest } from '../words';
import type { Schema } from './definition';
import { fieldsOf, schemaAt } from './structure';
import type { Correction } from './violation';

const squeezed = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The fields of that name one and two levels down, nearest first. */
const fieldsBelow = new WeakMap<Schema, Map<string, Path[]>>();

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

/** The places where a field of this name belongs: those around it first, and parents that exist before new ones. */
function placesFor(root: Schema, object: Mapping, path: Path): Path[] {
  const name = String(path.at(-1));
  const value = valueAt(object, ...path);
  const parent = path.slice(0, -1);
  const places: { to: Path; cost: number }[] = [];
  for (let up = 0; up <= Math.min(3, parent.length); up++) {
    const above = parent.slice(0, parent.length - up);
    const schema = schemaAt(root, above);
    for (const below of schema ? pathsBelow(schema, name) : []) {
      const to = [...above, ...below];
      const newParents = below
        .slice(1)
        .filter((_, depth) => lacks(object, ...above, ...below.slice(0, depth + 1))).length;
      const cost = up + below.length + newParents / 2;
      if (cost <= 4 && newParents <= (up ? 0 : 2) && lacks(object, ...to) && fits(schemaAt(root, to), value))
        places.push({ to, cost });
    }
  }
  const least = Math.min(...places.map(({ cost }) => cost));
  return places.filter(({ cost }) => cost === least).map(({ to }) => to);
}

/** What an unknown field was meant to be, most likely first. */
export function meaningsOf(root: Schema, object: Mapping, path: Path): Extract<Correction, { op: 'move' }>[] {
  const name = String(path.at(-1));
  const parent = path.slice(0, -1);
  const siblings = Object.keys(fieldsOf(schemaAt(root, parent)));
  const respelt = siblings.find((sibling) => squeezed(sibling) === squeezed(name));
  if (respelt) return [{ op: 'move', to: [...parent, respelt], isCertain: true }];

  const near =
    nearest(
      name,
      siblings.filter((sibling) => lacks(object, ...parent, sibling)),
    ) ?? swapped(name, siblings);
  const places = placesFor(root, object, path);
  // A field with this very name somewhere else is more likely than a slip of the fingers.
  const meant = places.length ? places : near ? [[...parent, near]] : [];
  return meant.map((to) => ({ op: 'move', to, isCertain: false }));
}

/** `nearest` counts two swapped letters as two slips, which is too many for a short name. */
const swapped = (name: string, siblings: readonly string[]): string | undefined =>
  siblings.find(
    (sibling) => sibling.length === name.length && sibling.split('').sort().join() === name.split('').sort().join(),
  );
