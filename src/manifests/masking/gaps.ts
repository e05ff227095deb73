import type { Document } from '../document';
import { entriesOf, isList, isMapping, isOpen, openIf, type Path, Unknown, type Value } from '../value';
import type { Masks } from './masks';

/** Whole lines that a template prints at deploy time. They are blank in the masked text. */
export interface Gap {
  /** In the file. */
  readonly offset: number;
  readonly written: string;
  /** How far the lines are indented. Undefined when they may join any collection above them. */
  readonly column?: number;
  /** Whether they start with a list item or with a key, if that is known. */
  readonly shape?: 'item' | 'entry';
}

/** The document's value with every collection that a gap may add to open, and every scalar that one may extend unknown. */
export function withGaps(document: Document, allGaps: readonly Gap[], masks: Masks): Value {
  const { text = '', offset: start = 0 } = document.yaml ?? {};
  const unknownFrom = (gaps: readonly Gap[], around: string[] = []) =>
    new Unknown(masks.source, [...around, ...gaps.map(({ written }) => written)].join('\n'));
  /** Where an entry's key or an item's dash is. */
  function startOf(path: Path): number {
    const offset = document.offsetOf(path, 'key');
    return typeof path.at(-1) === 'number' ? start + text.lastIndexOf('-', offset - start - 1) : offset;
  }

  function fill(value: Value, path: Path, gaps: readonly Gap[]): Value {
    if (!gaps.length) return value;
    if (!isList(value) && !isMapping(value)) {
      // An `include` of any depth follows `kind: X` far more often than it continues it.
      const extending = gaps.filter(({ column }) => value === null || column !== undefined || path.length > 1);
      return extending.length ? unknownFrom(extending, typeof value === 'string' ? [masks.written(value)] : []) : value;
    }
    const entries = entriesOf(value);
    const placed = entries
      // An empty list item has no position.
      .filter(([step, child]) => child !== null || typeof step === 'string')
      .map(([step, child]) => ({ step, child, offset: startOf([...path, step]), gaps: [] as Gap[] }))
      .sort((a, b) => a.offset - b.offset);
    const edge = (placed.at(-1)?.offset ?? start) - start;
    const column = edge - text.lastIndexOf('\n', edge) - 1;

    let [open, next] = [isOpen(value), 0];
    for (const gap of gaps) {
      while ((placed[next]?.offset ?? Infinity) < gap.offset) next++;
      const above = placed[next - 1];
      const isBeside = gap.column === column;
      open ||= !above || gap.column === undefined || (isBeside && gap.shape !== (isList(value) ? 'entry' : 'item'));
      // A list may stand in the column of its key.
      const mayBeItsList = isBeside && !isList(value) && gap.shape !== 'entry';
      if ((gap.column ?? Infinity) > column || (mayBeItsList && (above?.child === null || isList(above?.child)))) {
        above?.gaps.push(gap);
      }
    }
    const children = new Map(placed.map((each) => [each.step, fill(each.child, [...path, each.step], each.gaps)]));
    const filled = isList(value)
      ? value.map((_, index) => children.get(index) ?? unknownFrom(gaps))
      : Object.fromEntries(entries.map(([key]) => [key, children.get(key) ?? null]));
    return openIf(open, filled);
  }
  return fill(document.value, [], allGaps);
}

/** Those of `items`, which are in order, that stand from `start` up to `end`. */
export function between<T extends { readonly offset: number }>(items: readonly T[], start: number, end: number): T[] {
  return items.slice(firstFrom(items, start), firstFrom(items, end));
}

/** The index of the first of `items`, which are in order, that stands at `offset` or after it. */
export function firstFrom(items: readonly { readonly offset: number }[], offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.offset ?? Infinity) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
