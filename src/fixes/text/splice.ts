import { unique } from '../../util/collections';

/** `text` in place of the characters from `start` up to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A splice with the keys of the fixes that it serves. */
export interface OwnedSplice extends Splice {
  readonly owners: readonly string[];
}

const byPlace = (a: Splice, b: Splice): number => a.start - b.start || a.end - b.end;

const growth = ({ start, end, text }: Splice): number => text.length - (end - start);

/** `splices` are in order, and do not overlap. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const splice of splices) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** Sorts splices and makes one of equal ones. `overlapping` are those that are left out. */
export function inOrder<T extends OwnedSplice>(splices: readonly T[]): { ordered: T[]; overlapping: T[] } {
  const ordered: T[] = [];
  const overlapping: T[] = [];
  for (const splice of splices.toSorted(byPlace)) {
    const last = ordered.at(-1);
    if (last && !byPlace(last, splice) && last.text === splice.text)
      ordered[ordered.length - 1] = { ...last, owners: unique([...last.owners, ...splice.owners]) };
    else (last && splice.start < last.end ? overlapping : ordered).push(splice);
  }
  return { ordered, overlapping };
}

/** The splices that do `first` and then `second` in one go. `result` is the text after both. */
export function composed(first: readonly OwnedSplice[], second: readonly OwnedSplice[], result: string): OwnedSplice[] {
  // Both lists as ranges of the text between the two steps.
  let shift = 0;
  const ranges = [
    ...first.map((splice) => {
      const start = splice.start + shift;
      shift += growth(splice);
      return { ...splice, start, end: start + splice.text.length, earlier: growth(splice), later: 0 };
    }),
    ...second.map((splice) => ({ ...splice, earlier: 0, later: growth(splice) })),
  ].sort(byPlace);

  const merged: OwnedSplice[] = [];
  let [earlier, later] = [0, 0];
  for (let index = 0, range = ranges[0]; range; ) {
    const [start, resultStart] = [range.start - earlier, range.start + later];
    const owners = new Set<string>();
    let { end } = range;
    for (; range && range.start <= end; range = ranges[++index]) {
      end = Math.max(end, range.end);
      earlier += range.earlier;
      later += range.later;
      for (const owner of range.owners) owners.add(owner);
    }
    merged.push({ start, end: end - earlier, text: result.slice(resultStart, end + later), owners: [...owners] });
  }
  return merged;
}
