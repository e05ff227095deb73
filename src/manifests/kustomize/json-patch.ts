import { differs } from '../difference';
import { below, type FieldSite } from '../document';
import { withValueAt } from '../rewrite';
import {
  isList,
  isMapping,
  lacks,
  mappingAt,
  type Path,
  startsWith,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../value';
import { changed, copiedFrom, type Item, type Undo, reordered } from './item';

const unescaped = (token: string): string =>
  token.includes('~') ? token.replaceAll('~1', '/').replaceAll('~0', '~') : token;

/** `-` is past the end, and a negative index counts from there. */
function indexIn({ length }: readonly Value[], token: string): number {
  if (token === '-') return length;
  return Number(token) + (token.startsWith('-') ? length : 0);
}

/** The steps of a JSON pointer, with list indexes as numbers. */
function pathOf(root: Value, pointer: string): Path {
  const path: (string | number)[] = [];
  let parent: Value | undefined = root;
  for (const token of pointer.split('/').slice(1)) {
    const step: string | number = isList(parent) ? indexIn(parent, token) : unescaped(token);
    path.push(step);
    parent = valueAt(parent, step);
  }
  return path;
}

type PatchOperation = 'add' | 'replace' | 'remove';

function operate(item: Item, operation: PatchOperation, path: Path, value: Value, origin: Undo): Item | undefined {
  const above = path.slice(0, -1);
  const step = path.at(-1);
  const written = above.reduce<Value | undefined>(
    (each, key) => (each instanceof Unknown ? each : valueAt(each, key)),
    item.value,
  );
  // Kustomize keeps its own notes in the annotations while it builds, so that mapping is always there.
  const parent = written ?? (above.join('/') === 'metadata/annotations' ? {} : undefined);
  if (parent instanceof Unknown) return item;
  const withParent = (updated: Value, ...origins: Undo[]) =>
    changed(item, mappingAt(withValueAt(item.value, above, updated)), origins);

  if (isList(parent) && typeof step === 'number') {
    if (!(step >= 0 && step < parent.length + Number(operation === 'add'))) return undefined;
    if (operation === 'replace') return withParent(parent.with(step, value), origin);
    const shift = operation === 'add' ? -1 : 1;
    const moved = reordered(above, (index) => (index >= step ? index + shift : index));
    return operation === 'add'
      ? withParent(parent.toSpliced(step, 0, value), moved, origin)
      : withParent(parent.toSpliced(step, 1), moved);
  }
  if (!isMapping(parent) || typeof step !== 'string') return undefined;
  // Unlike RFC 6902, Kustomize lets `replace` add a missing key.
  if (operation !== 'remove') return withParent(withValueAt(parent, [step], value), origin);
  if (!Object.hasOwn(parent, step)) return undefined;
  return withParent(Object.fromEntries(Object.entries(parent).filter(([key]) => key !== step)), origin);
}

/** Kustomize reads a key that a mapping lacks as null. */
function mayHold(root: Value, path: Path, test: Value): boolean {
  const actual = valueAt(root, ...path);
  if (actual === undefined && !lacks(root, ...path)) return true;
  return differs(actual ?? null, valueAt(test, 'value') ?? null) !== 'always';
}

function applyOperation(item: Item, entry: Value, site: FieldSite): Item | undefined {
  const [operation, pointer] = [textAt(entry, 'op'), textAt(entry, 'path')];
  if (pointer === undefined) return undefined;
  if (operation === 'test') return mayHold(item.value, pathOf(item.value, pointer), entry) ? item : undefined;
  const siteOf = (key: string): FieldSite => below(site, key);

  if (operation === 'add' || operation === 'replace' || operation === 'remove') {
    const path = pathOf(item.value, pointer);
    const origin = copiedFrom(path, siteOf(operation === 'remove' ? 'path' : 'value'));
    return operate(item, operation, path, valueAt(entry, 'value') ?? null, origin);
  }
  if (operation !== 'move' && operation !== 'copy') return undefined;
  const from = pathOf(item.value, textAt(entry, 'from') ?? '');
  // Kustomize reads a key that a mapping lacks as null.
  const value =
    valueAt(item.value, ...from) ?? (isMapping(valueAt(item.value, ...from.slice(0, -1))) ? null : undefined);
  const source = operation === 'move' ? operate(item, 'remove', from, null, copiedFrom(from, siteOf('from'))) : item;
  if (value === undefined || !source || !from.length) return undefined;
  const path = pathOf(source.value, pointer);
  if (startsWith(path, from) && path.length > from.length) return undefined;
  return operate(source, 'add', path, value, copiedFrom(path, siteOf('path')));
}

/** The item after an RFC 6902 patch. At an operation that does not apply the build stops, and `failAt` decides. */
export function jsonPatch(
  item: Item,
  operations: readonly Value[],
  site: FieldSite,
  failAt?: (operation: FieldSite) => Item | undefined,
): Item | undefined {
  let current = item;
  for (const [index, entry] of operations.entries()) {
    const next = applyOperation(current, entry, below(site, index));
    if (!next) return failAt?.(below(site, index));
    current = next;
  }
  return current;
}
