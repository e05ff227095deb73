import { askGit, splitOnNul } from '../tree/git';
import { obtain, type Remote } from './remote';

/** A run of lines in the checkout, and the run that stands in its place in the head. */
interface Hunk {
  readonly start: number;
  readonly length: number;
  readonly headStart: number;
  readonly headLength: number;
}

/**
 * The checkout is a test merge, but GitHub places annotations and review comments by the lines of the pull request's
 * head. The two differ where the base has edited the same file. Paths are from the root.
 */
export interface HeadLines {
  /** Undefined when the head does not have the line. */
  exact(file: string, line: number): number | undefined;
  nearest(file: string, line: number): number;
}

export const sameLines: HeadLines = { exact: (_file, line) => line, nearest: (_file, line) => line };

/** Undefined when the head cannot be fetched. Only lines of `files` may be asked for. */
export async function headLines(remote: Remote, head: string, files: ReadonlySet<string>) {
  if (!(await obtain(remote, head))) return undefined;
  const diff = (options: readonly string[], ...paths: string[]) =>
    askGit(remote.root, ['--literal-pathspecs', 'diff-index', '--no-renames', ...options, head, '--', ...paths]);
  const hunks = new Map<string, Hunk[]>();
  for (const file of splitOnNul((await diff(['--name-only', '-z'])) ?? ''))
    if (files.has(file)) hunks.set(file, hunksOf((await diff(['--unified=0', '--text'], file)) ?? ''));

  const locate = (file: string, line: number) => {
    const hunk = hunks.get(file)?.findLast(({ start }) => start <= line);
    if (!hunk) return { line, isExact: true };
    const past = line - (hunk.start + hunk.length);
    return past < 0
      ? { line: Math.max(1, hunk.headStart - (hunk.headLength ? 0 : 1)), isExact: false }
      : { line: hunk.headStart + hunk.headLength + past, isExact: true };
  };
  return {
    exact(file, line) {
      const place = locate(file, line);
      return place.isExact ? place.line : undefined;
    },
    nearest: (file, line) => locate(file, line).line,
  } satisfies HeadLines;
}

/** The hunks of a diff from the head to the checkout. */
export function hunksOf(diff: string): Hunk[] {
  // git numbers an empty run by the line before it.
  const run = (start = '', length = '1') => [Number(start) + Number(length === '0'), Number(length)] as const;
  return Array.from(diff.matchAll(/(?<=^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g), (match) => {
    const [[headStart, headLength], [start, length]] = [run(match[1], match[2]), run(match[3], match[4])];
    return { start, length, headStart, headLength };
  });
}
