import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { unique } from '../util/collections';
import type { PatchedFile } from './patched-tree';
import { type OwnedSplice, spliced } from './text/splice';

/** A run of lines that is replaced. Lines keep their endings, and are counted from 1. */
export interface LineChange {
  readonly oldLine: number;
  readonly newLine: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
  readonly owners: readonly string[];
}

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * Only the lines that splices touch are compared, which keeps a file with thousands of changes quick. To git, a byte
 * order `mark` is part of the first line.
 */
export function lineChanges({ before, splices }: PatchedFile, mark: string): LineChange[] {
  const { text } = before;
  const changes: LineChange[] = [];
  let growth = 0;
  for (const region of regionsOf(text, splices)) {
    const { start } = region;
    const old = text.slice(start, region.end);
    const local = region.splices.map((splice) => ({ ...splice, start: splice.start - start, end: splice.end - start }));
    const owners = unique(local.flatMap((splice) => splice.owners));
    const lead = start ? '' : mark;
    let oldLine = before.positionOf(start).line;
    for (const { added, removed, value } of compare(linesOf(lead + old), linesOf(lead + spliced(old, local)))) {
      if (!added && !removed) {
        oldLine += value.length;
        continue;
      }
      const change = { oldLine, newLine: oldLine + growth, removed: [], added: [], owners };
      changes.push({ ...change, [added ? 'added' : 'removed']: value });
      if (removed) oldLine += value.length;
      growth += added ? value.length : -value.length;
    }
  }
  return joinedWhereTouching(changes);
}

/** The runs of whole lines that splices touch. */
function regionsOf(text: string, splices: readonly OwnedSplice[]) {
  const regions: { start: number; end: number; splices: OwnedSplice[] }[] = [];
  for (const splice of splices) {
    const last = regions.at(-1);
    const end = last && splice.end < last.end ? last.end : text.indexOf('\n', splice.end) + 1 || text.length;
    if (last && (splice.start < last.end || (last.end === text.length && !text.endsWith('\n')))) {
      last.end = end;
      last.splices.push(splice);
    } else
      regions.push({ start: splice.start && text.lastIndexOf('\n', splice.start - 1) + 1, end, splices: [splice] });
  }
  return regions;
}

/** One fix's changes to lines in a row read better as one. */
function joinedWhereTouching(changes: readonly LineChange[]): LineChange[] {
  const joined: (LineChange & { removed: string[]; added: string[] })[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    if (
      last &&
      last.oldLine + last.removed.length === change.oldLine &&
      isDeepStrictEqual(last.owners, change.owners)
    ) {
      for (const line of change.removed) last.removed.push(line);
      for (const line of change.added) last.added.push(line);
    } else joined.push({ ...change, removed: [...change.removed], added: [...change.added] });
  }
  return joined;
}

const mostDifferences = 2000;

const compare = (before: string[], after: string[]) =>
  diffArrays(before, after, { maxEditLength: mostDifferences }) ?? [
    { added: false, removed: true, value: before },
    { added: true, removed: false, value: after },
  ];
