import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { formatPatch, type StructuredPatchHunk } from 'diff';
import { type LineChange, lineChanges, linesOf } from './changes';
import { byteOrderMark } from './encoding';
import type { PatchedFile } from './patched-tree';
import type { Secrecy, SecretLines } from './secret-lines';

const context = 3;

/** A workflow's log would obey it, and a diff has no way to escape it. Only a line of context starts with a blank. */
const commandWithin = (text: string): boolean => text.includes('##[');
const commandAsContext = (line = ''): boolean => commandWithin(line) || line.trimStart().startsWith('::');

/** The changes to one file, in the forms that other people get to see. */
export class FileDiff {
  readonly changes: readonly LineChange[];
  readonly lines: readonly string[];
  readonly #encoding: string | null;
  readonly #before: (line: number) => Secrecy;
  readonly #after: (line: number) => Secrecy;

  constructor(
    readonly file: PatchedFile,
    before: SecretLines,
    after: SecretLines,
  ) {
    this.#encoding = getBOMEncoding(file.after.bytes());
    const mark = this.#encoding ? byteOrderMark : '';
    this.lines = linesOf(mark + file.before.text);
    this.changes = lineChanges(file, mark);
    this.#before = before.in(file.before);
    this.#after = after.in(file.after);
  }

  /** Whether any of these lines of the file as it was holds a secret value. */
  hides(first: number, last: number): boolean {
    for (let line = first; line <= last; line++) if (this.#before(line) === 'secret') return true;
    return false;
  }

  /** By key, the fixes that a diff cannot carry, with the reason. */
  unpublishable(): [key: string, reason: string][] {
    const { text, path } = this.file.before;
    const isForeign = this.#encoding?.startsWith('utf-16') || /\r(?!\n)/.test(text);
    return this.changes.flatMap(({ oldLine, newLine, removed, added, owners }) => {
      // `git apply` takes a hunk with no line after it for the end of the file, so one more has to be shown.
      const exposes =
        this.hides(oldLine, oldLine + removed.length) ||
        [...added.keys(), added.length].some((index) => this.#after(newLine + index) === 'secret');
      const commands =
        [path, ...removed, ...added].some(commandWithin) || commandAsContext(this.lines[oldLine + removed.length - 1]);
      const reason =
        (isForeign && 'git does not read the file as lines of text') ||
        (exposes && 'it would show a secret value') ||
        (commands && 'a workflow would take part of it for a command');
      return reason ? owners.map((key): [string, string] => [key, reason]) : [];
    });
  }

  patch(): string {
    const hunks: StructuredPatchHunk[] = [];
    let shown = 0;
    const show = (hunk: StructuredPatchHunk, sign: string, line: string) => {
      hunk.lines.push(sign + line.replace(/\n$/, ''));
      if (!line.endsWith('\n')) hunk.lines.push('\\ No newline at end of file');
      if (sign !== '+') hunk.oldLines++;
      if (sign !== '-') hunk.newLines++;
    };
    const showUpTo = (hunk: StructuredPatchHunk, last: number) => {
      for (; shown < last; shown++) show(hunk, ' ', this.lines[shown] ?? '');
    };
    const isOpen = (line: number, growth: number) =>
      this.#before(line) === 'open' &&
      this.#after(line + growth) !== 'secret' &&
      !commandAsContext(this.lines[line - 1]);

    this.changes.forEach(({ oldLine, newLine, removed, added }, index) => {
      let first = oldLine;
      while (first > Math.max(shown + 1, oldLine - context) && isOpen(first - 1, newLine - oldLine)) first--;
      let hunk = hunks.at(-1);
      if (!hunk || first > shown + 1) {
        hunk = { oldStart: first, newStart: newLine - (oldLine - first), oldLines: 0, newLines: 0, lines: [] };
        hunks.push(hunk);
        shown = first - 1;
      }
      showUpTo(hunk, oldLine - 1);
      for (const line of removed) show(hunk, '-', line);
      for (const line of added) show(hunk, '+', line);
      shown += removed.length;
      const limit = Math.min(shown + context, (this.changes[index + 1]?.oldLine ?? this.lines.length + 1) - 1);
      let last = Math.min(shown + 1, limit);
      while (last < limit && isOpen(last + 1, newLine + added.length - oldLine - removed.length)) last++;
      showUpTo(hunk, last);
    });
    const { path } = this.file.before;
    const names = { oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: undefined, newHeader: undefined };
    return formatPatch({ ...names, isGit: true, hunks });
  }
}
