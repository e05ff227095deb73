import { groupBy } from '../util/collections';
import { byteOrderMark } from './encoding';
import type { FileDiff } from './file-diff';
import type { Proposal } from './proposal';

/** Lines `startLine` to `endLine` of the file become `replacement`. No line on either side holds a secret value. */
export interface Suggestion {
  readonly file: string;
  readonly startLine: number;
  readonly endLine: number;
  /** Without a final line break, and empty when the lines are deleted. */
  readonly replacement: string;
  readonly description: string;
}

const mostLines = 20;

/** The safe fixes that change one stretch of one file, which no other fix touches. */
export function suggestionsFor(diffs: readonly FileDiff[], made: readonly Proposal[]): Suggestion[] {
  const changes = diffs.flatMap((diff) =>
    diff.changes.flatMap((change, index) => change.owners.map((owner) => ({ diff, change, index, owner }))),
  );
  const byOwner = groupBy(changes, ({ owner }) => owner);
  return made.flatMap(({ key, safety, deeds, subjects, expected }) => {
    const own = byOwner.get(key);
    const followsAnother = expected && !subjects.length;
    if (!own || safety !== 'safe' || followsAnother) return [];
    const [{ diff, change: first, index }] = own;
    const standsAlone = own.every(
      (each, at) => each.diff === diff && each.index === index + at && each.change.owners.length === 1,
    );
    const last = own.at(-1)?.change ?? first;
    const endLine = last.oldLine + last.removed.length - 1;
    // An insertion needs a line to hang on.
    const startLine = first.removed.length ? first.oldLine : first.oldLine - 1;
    if (!standsAlone || startLine < 1 || endLine - startLine >= mostLines) return [];

    const lines = diff.lines.slice(startLine - 1, endLine);
    for (const { change } of own.toReversed())
      lines.splice(change.oldLine - startLine, change.removed.length, ...change.added);
    if (!diff.shows(first.newLine - (first.oldLine - startLine), lines.length)) return [];
    const replacement = lines
      .join('')
      .replace(byteOrderMark, '')
      .replace(/\r?\n$/, '');
    const description = deeds.map((deed) => deed.description).join(' ');
    return { file: diff.file.before.path, startLine, endLine, replacement, description };
  });
}
