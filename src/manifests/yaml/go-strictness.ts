// What js-yaml takes though kubectl's parser does not, or reads in another way.
import { COLLECTION_STYLE, EVENT_ID, type Event, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { goTag, insertion, lineStartAt, quoting, type Rewrite, writtenOffset } from './go-leniency';
import { Refusal } from './refusal';

export const tabIndentation = 'a tab is used for indentation';

export const isQuoted = ({ style }: ScalarEvent): boolean =>
  style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;

function checkEscapes(text: string, { valueStart, valueEnd }: ScalarEvent): void {
  for (const { 0: found, index } of text.slice(valueStart, valueEnd).matchAll(/\\(?:(?:u|U0000)[Dd][89A-Fa-f]|.)/g)) {
    if (found === '\\/') throw new Refusal(valueStart + index, 'a backslash may not come before `/` in double quotes');
    if (found.length > 2) throw new Refusal(valueStart + index, 'an escape in double quotes is half a surrogate pair');
  }
}

function checkPlainInFlow(text: string, { valueStart, valueEnd }: ScalarEvent): Rewrite | undefined {
  const value = text.slice(valueStart, valueEnd);
  const next = text.slice(valueEnd, valueEnd + 2);
  if (value[0] === '?') return insertion(valueStart + 1, ' ');
  if (value.includes('?') || value[0] === ':') {
    throw new Refusal(valueStart, 'a value inside brackets needs quotes if it holds `?` or starts with `:`');
  }
  if (/^:[[{]/.test(next)) throw new Refusal(valueEnd, 'a colon needs a space after it');
  return /^:[,\]}]/.test(next) ? quoting(valueStart, `${value}:`) : undefined;
}

function checkAnchor(text: string, start: number, end: number): Rewrite | undefined {
  const name = text.slice(start, end);
  const odd = name.search(/[^\w-]/);
  if (odd > 0 && /[?:]/.test(name[odd] ?? '')) return insertion(start + odd, ' ');
  if (odd < 0 && !/[[{]/.test(text[end] ?? '')) return undefined;
  throw new Refusal(start - 1, 'a name after `&` or `*` may hold only letters, digits, `-` and `_`');
}

/** Throws where Go's parser fails; gives a rewrite where it reads something else. */
export function checkNodes(text: string, events: readonly Event[]): Rewrite | undefined {
  let flowDepth = 0;
  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      if (flowDepth) flowDepth--;
      continue;
    }
    if (event.type === EVENT_ID.DOCUMENT) {
      if (event === events[0]) continue;
      throw new Refusal(Math.max(0, text.indexOf('\uFEFF', 1)), 'a byte order mark stands in the middle of the file');
    }
    let rewrite = event.anchorStart < 0 ? undefined : checkAnchor(text, event.anchorStart, event.anchorEnd);
    if (event.type !== EVENT_ID.ALIAS && event.tagStart >= 0) {
      const isCut = /[,[\]{}]/.test(text[event.tagEnd] ?? '');
      if (isCut || !goTag.test(text.slice(event.tagStart, event.tagEnd))) {
        throw new Refusal(event.tagStart, 'a value that starts with `!` needs quotes');
      }
    }
    if (event.type === EVENT_ID.SCALAR) {
      if (event.style === SCALAR_STYLE.DOUBLE_QUOTED && !event.fast) checkEscapes(text, event);
      else if (flowDepth && event.style === SCALAR_STYLE.PLAIN && event.valueStart >= 0) {
        rewrite ??= checkPlainInFlow(text, event);
      }
    } else if (event.type !== EVENT_ID.ALIAS) {
      if (event.style === COLLECTION_STYLE.FLOW) flowDepth++;
      else if (event.tagStart >= 0 || event.anchorStart >= 0 || /[!&]/.test(text[event.start] ?? '')) {
        checkStartsLine(text, event.start);
      }
    }
    if (rewrite) return rewrite;
  }
  return undefined;
}

export function checkJsonNumbers(text: string, events: readonly Event[]): void {
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN) continue;
    const size = Math.abs(Number(text.slice(event.valueStart, event.valueEnd)));
    if (size === Infinity) throw new Refusal(event.valueStart, 'a number is too large');
  }
}

/** js-yaml lets `a: !tag b: c` open a mapping in the middle of a line. */
function checkStartsLine(text: string, start: number): void {
  if (/[^\s?:-]/.test(text.slice(lineStartAt(text, start), start))) {
    throw new Refusal(start, 'a value that holds `: ` needs quotes');
  }
}

/** A node with text of its own. */
interface Token {
  readonly start: number;
  readonly scalar?: ScalarEvent;
  readonly inFlow: boolean;
  /** The column of the block collection around it. */
  readonly indent: number;
}

function tokensOf(text: string, events: readonly Event[]): Token[] {
  const tokens: Token[] = [];
  const open: Pick<Token, 'inFlow' | 'indent'>[] = [];
  for (const event of events) {
    const around = open.at(-1) ?? { inFlow: false, indent: -1 };
    if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.ALIAS) tokens.push({ ...around, start: event.anchorStart });
    else if (event.type === EVENT_ID.SCALAR) {
      if (event.valueStart >= 0) tokens.push({ ...around, start: event.valueStart, scalar: event });
    } else if (event.type !== EVENT_ID.DOCUMENT) {
      const inFlow = event.style === COLLECTION_STYLE.FLOW;
      tokens.push({ ...around, start: event.start });
      open.push({ inFlow, indent: inFlow ? around.indent : event.start - lineStartAt(text, event.start) });
    }
  }
  return tokens;
}

/** Whether Go takes a tab that has only spaces and `-` before it on its line. */
function allowsTab(text: string, at: number, column: number, last?: Token, next?: Token): boolean {
  const scalar = last?.scalar;
  if (last && scalar && isQuoted(scalar) && at < scalar.valueEnd) return true;
  if (last && scalar?.style === SCALAR_STYLE.PLAIN) {
    // A plain scalar reads on through the blank lines after it.
    if (at < scalar.valueEnd || !/\S/.test(text.slice(scalar.valueEnd, at))) return column > last.indent;
  } else if (scalar && !isQuoted(scalar) && at < scalar.valueEnd) {
    const header = text.slice(lineStartAt(text, scalar.valueStart - 2), scalar.valueStart);
    return /[^ \r\n]/.test(text.slice(scalar.valueStart, at)) || /[|>][-+]?\d/.test(header);
  }
  return Boolean(next?.inFlow) || /^(?:\s|#.*$)*[,\]}]/my.test(text.slice(at, next?.start));
}

/** Tabs at the start of a line, and the three line breaks that only YAML 1.1 has. */
export function checkWhiteSpace(
  text: string,
  events: readonly Event[],
  rewrites: readonly Rewrite[],
): Rewrite | undefined {
  let tokens: Token[] | undefined;
  let index = 0;
  for (const { 0: found, index: start } of text.matchAll(/[\u0085\u2028\u2029]|^ *(?:[-?] +)*[-?]?\t/gm)) {
    tokens ??= tokensOf(text, events);
    const at = start + found.length - 1;
    while ((tokens[index]?.start ?? Infinity) <= at) index++;
    const last = tokens[index - 1];
    if (text[at] === '\t') {
      const column = writtenOffset(rewrites, at) - writtenOffset(rewrites, start);
      if (!allowsTab(text, at, column, last, tokens[index])) throw new Refusal(at, tabIndentation);
    } else if (!(last?.scalar && isQuoted(last.scalar) && at < last.scalar.valueEnd)) {
      return { at, length: 1, text: '\n' };
    }
  }
  return undefined;
}
