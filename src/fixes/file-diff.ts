import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { formatPatch, type StructuredPatchHunk } from 'diff';
import { cached } from '../util/collections';
import { nearest } from '../util/words';
import { type LineChange, lineChanges, linesOf } from './changes';
import { byteOrderMark } from './encoding';
import type { PatchedFile } from './patched-tree';
import type { Secrecy, SecretLines } from './secret-lines';

const context = 3;

const isClear = (secrecy: Secrecy): boolean => secrecy !== 'secret' && !secrecy.length;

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

  /** Whether a line that stays as it is may be shown. The fixed file knows best what it is, since its fields are right. */
  #isOpen(line: number, growth: number): boolean {
    return this.#before(line) !== 'secret' && isClear(this.#after(line + growth));
  }

  /** Whether these lines of the fixed file may all be shown. */
  shows(first: number, count: number): boolean {
    for (let line = first; line < first + count; line++) if (!isClear(this.#after(line))) return false;
    return true;
  }

  /** By key, the fixes that a diff cannot carry, with the reason. */
  unpublishable(): [key: string, reason: string][] {
    const { text, path } = this.file.before;
    const isForeign = this.#encoding?.startsWith('utf-16') || /\r(?!\n)/.test(text);
    const addedBy = new Map<string, string[]>();
    for (const { added, owners } of this.changes)
      for (const key of owners) cached(addedBy, key, () => []).push(added.join(''));
    return this.changes.flatMap(({ oldLine, newLine, removed, added, owners }, index) => {
      // What a fix only moves or respells is published by its new lines anyway.
      const isRewritten = (piece: string) =>
        owners.some((key) => addedBy.get(key)?.some((lines) => nearest(piece, lines.match(/[\w./-]+/g) ?? [])));
      const mayGo = (secrecy: Secrecy) => secrecy !== 'secret' && secrecy.every(isRewritten);
      // `git apply` takes a hunk with no line after it for the end of the file, so one more has to be shown.
      const next = oldLine + removed.length;
      const needsNext = next <= this.lines.length && this.changes[index + 1]?.oldLine !== next;
      const exposes =
        removed.some((_, at) => !mayGo(this.#before(oldLine + at))) ||
        added.some((_, at) => !isClear(this.#after(newLine + at))) ||
        (needsNext && !this.#isOpen(next, newLine + added.length - next));
      const commands =
        [path, ...removed, ...added].some(commandWithin) || commandAsContext(this.lines[oldLine + removed.length - 1]);
      const reason =
        (isForeign && 'git does not read the file as lines of text') ||
        (exposes && `line ${oldLine} of ${path} or the one after it could hold a secret value`) ||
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
      this.#isOpen(line, growth) && !commandAsContext(this.lines[line - 1]);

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
