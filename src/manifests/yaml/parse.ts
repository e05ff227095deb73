import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { limits } from '../../util/limits';
import { isPastTopNode, type Respelling, rewriteFor, underIndented, writtenOffset } from './go-leniency';
import { checkJsonNumbers, checkNodes } from './go-strictness';
import { Refusal } from './refusal';
import { lastLineBefore, syntaxError, unclosed } from './syntax-errors';
import { checkWhiteSpace } from './white-space';

/** One document as events. */
export interface Parsed {
  /** What the events point into: the document's text, rewritten where js-yaml and Go's parser disagree. */
  readonly text: string;
  readonly events: readonly Event[];
  readonly rewrites: readonly Respelling[];
  /** Where text starts that kubectl drops unread. */
  readonly ignoredFrom?: number;
}

/** What is left of a file's limits, which all its documents share. */
export interface Allowance {
  rereadCharacters: number;
  aliasNodes: number;
}

export const allowanceFor = (text: string): Allowance => ({
  rereadCharacters: limits.rereadCharacters + 8 * text.length,
  aliasNodes: limits.aliasNodes + text.length,
});

export const tooDeep = `it is nested deeper than the limit of ${limits.nesting} levels`;

// js-yaml counts a level for a scalar and one for looking ahead to a key.
const options = { maxDepth: limits.nesting + 2 };
const mostRewrites = 2000;
const noRewrites: readonly Respelling[] = [];
const unusual = /[^\n -~]/;
const control = /[^\t\n\r -~\u0085\u00a0-\ufffd]/;
const documentEnd = /(?:^|[\r\n])\.\.\.(?=\s|$)|\r---(?=\s|$)/;
const content = /^[ \t]*(?!#|\.\.\.\s*$|---\s*$)\S/m;

/** The parser holds all of a document's nodes at once, so they are counted before it starts. */
function checkEntries(text: string): void {
  const entry = /[,:]|-\s/g;
  for (let count = 0; entry.test(text); count++) {
    if (count < limits.documentEntries) continue;
    const limit = limits.documentEntries.toLocaleString('en');
    throw new Refusal(0, `one document in it is past the limit of ${limit} fields and list items`, true);
  }
}

/** Parses one document as kubectl does. Throws a `Refusal` with an offset in `written`. */
export function parseDocument(written: string, isJson: boolean, allowance: Allowance): Parsed {
  if (written.length > limits.documentEntries) checkEntries(written);
  const isUnusual = !isJson && unusual.test(written);
  let text = written;
  let ignoredFrom: number | undefined;
  const end = isUnusual || text.includes('...') ? documentEnd.exec(text) : null;
  if (end) {
    const after = end.index + end[0].length;
    text = written.slice(0, after - 3);
    if (!/^[ \t]*[^#\s]/m.test(text)) throw new Refusal(after - 3, '`...` ends a document that has not begun');
    const lost = written.slice(after).search(content);
    if (lost >= 0) ignoredFrom = after + lost;
  }
  const odd = isUnusual ? (end ? written.slice(0, text.length + 512) : text).search(control) : -1;
  if (odd >= 0) {
    const isWide = written.slice(0, 2).includes('\0');
    throw new Refusal(
      odd,
      isWide ? 'it is neither UTF-8 nor UTF-16 with a byte order mark' : 'it holds a control character',
    );
  }

  let rewrites = noRewrites;
  // Where the latest bracket or quote opened whose lines are under-indented. It is likely to be one left open.
  let opened: number | undefined;
  for (;;) {
    let rewrite: Respelling | undefined;
    try {
      const events = parseEvents(text, options);
      if (isJson) checkJsonNumbers(text, events);
      else rewrite = checkNodes(text, events) ?? (isUnusual ? checkWhiteSpace(text, events, rewrites) : undefined);
      if (!rewrite) return { text, events, rewrites, ignoredFrom };
    } catch (error) {
      if (error instanceof Refusal) throw new Refusal(writtenOffset(rewrites, error.offset), error.reason);
      if (!(error instanceof YAMLException)) throw error;
      const { reason } = error;
      const position = Math.min(error.mark?.position ?? 0, text.length);
      const offset = writtenOffset(rewrites, position);
      if (reason.startsWith('nesting exceeded')) throw new Refusal(offset, tooDeep, true);

      rewrite = rewriteFor(text, position, reason);
      if (!rewrite && reason.startsWith('end of the stream') && isPastTopNode(text, position)) {
        rewrite = { at: position, length: text.length - position, text: '' };
        ignoredFrom = offset;
      }
      const previous = rewrites.at(-1);
      const isStillOpen = previous && opened !== undefined && !/["'\]}]\s*\n/.test(text.slice(previous.at, position));
      if (!rewrite) {
        throw isStillOpen ? new Refusal(opened ?? offset, unclosed) : syntaxError(written, offset, reason);
      }
      if (reason === underIndented && !isStillOpen) opened = lastLineBefore(written, offset);
    }

    allowance.rereadCharacters -= text.length + 200;
    if (allowance.rereadCharacters < 0 || rewrites.length >= mostRewrites) {
      throw new Refusal(opened ?? 0, 'too many of its lines inside quotes or brackets are not indented', true);
    }
    rewrites = [...rewrites, rewrite];
    text = text.slice(0, rewrite.at) + rewrite.text + text.slice(rewrite.at + rewrite.length);
  }
}
