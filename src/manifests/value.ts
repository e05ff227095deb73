/** Stands for a value that is only known at deploy time. The structure around it is checked; it is not. */
export class Unknown {
  constructor(
    readonly source: 'helm' | 'variable' | 'terraform' | 'sops' | 'kustomize',
    /** As written, to tell two unknowns apart. It may hold part of a secret: never print it. */
    readonly text: string,
  ) {}
}

/** A value as kubectl would send it. Values are shared between overlays and revisions, so nothing changes them. */
export type Value = null | boolean | number | string | Unknown | readonly Value[] | Mapping;

export interface Mapping {
  readonly [key: string]: Value;
}

export type Path = readonly (string | number)[];

export const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.length <= path.length && prefix.every((step, index) => step === path[index]);

export const isList = (value: unknown): value is readonly Value[] => Array.isArray(value);

export const isMapping = (value: unknown): value is Mapping =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Unknown);

const openCollections = new WeakSet<object>();

/** Says that a mapping or list may get further entries at deploy time, from a Helm `include` for one. */
export function markOpen<T extends Mapping | readonly Value[]>(collection: T): T {
  openCollections.add(collection);
  return collection;
}

export const isOpen = (value: Value | undefined): boolean =>
  typeof value === 'object' && value !== null && openCollections.has(value);

/** Only known at deploy time, in whole or in some of its entries. */
export const mayGrow = (value: Value | undefined): boolean => value instanceof Unknown || isOpen(value);

export const openIf = <T extends Mapping | readonly Value[]>(condition: boolean, collection: T): T =>
  condition ? markOpen(collection) : collection;

export const entriesOf = (collection: Mapping | readonly Value[]): [step: string | number, child: Value][] =>
  isList(collection) ? [...collection.entries()] : Object.entries(collection);

function childOf(value: Value | undefined, step: string | number): Value | undefined {
  if (typeof step === 'number') return isList(value) ? value[step] : undefined;
  return isMapping(value) && Object.hasOwn(value, step) ? value[step] : undefined;
}

/** What is written at `path`; undefined when nothing is. */
export function valueAt(root: Value | undefined, ...path: Path): Value | undefined {
  let value = root;
  for (let depth = 0; depth < path.length && value !== undefined; depth++) value = childOf(value, path[depth] ?? '');
  return value;
}

/** True only when the field is certainly absent or null: nothing unknown or open on the way could supply it. */
export function lacks(root: Value | undefined, ...path: Path): boolean {
  let value = root;
  for (const step of path) {
    const child = childOf(value, step);
    if (child === undefined) return !mayGrow(value);
    value = child;
  }
  return value === null || value === undefined;
}

export function textAt(root: Value | undefined, ...path: Path): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

const noItems: readonly Value[] = [];
const noEntries: Mapping = {};

/** The list at `path`, or an empty one. */
export function listAt(root: Value | undefined, ...path: Path): readonly Value[] {
  const value = valueAt(root, ...path);
  return isList(value) ? value : noItems;
}

/** The mapping at `path`, or an empty one. */
export function mappingAt(root: Value | undefined, ...path: Path): Mapping {
  const value = valueAt(root, ...path);
  return isMapping(value) ? value : noEntries;
}

/** `spec.data[0].remoteRef`, as messages name a field. */
export const fieldName = (path: Path): string =>
  path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
