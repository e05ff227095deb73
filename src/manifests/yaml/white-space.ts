// Where kubectl's parser and js-yaml disagree on tabs and line breaks.
import { COLLECTION_STYLE, EVENT_ID, type Event, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { cached } from '../../util/collections';
import { lineStartAt, type Respelling, writtenOffset } from './go-leniency';
import { isQuoted } from './go-strictness';
import { Refusal } from './refusal';

export const tabIndentation = 'a tab is used for indentation';

/** A node with text of its own. */
interface YamlToken {
  readonly start: number;
  readonly scalar?: ScalarEvent;
  readonly inFlow: boolean;
  /** The column of the block collection around it. */
  readonly indent: number;
}

function tokensOf(text: string, events: readonly Event[]): YamlToken[] {
  const tokens: YamlToken[] = [];
  const open: Pick<YamlToken, 'inFlow' | 'indent'>[] = [];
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

/** Where Go takes a tab that has only spaces and `-` before it on its line, between one token and the next. */
function tabRule(text: string, last?: YamlToken, next?: YamlToken): (at: number, column: number) => boolean {
  const scalar = last?.scalar;
  const from = scalar?.valueEnd ?? last?.start ?? 0;
  const gap = text.slice(from, next?.start).replace(/#.*/g, (comment) => '#'.padEnd(comment.length));
  const flowEnd = next?.inFlow ? Infinity : from + Math.max(gap.lastIndexOf(']'), gap.lastIndexOf('}'));
  if (!last || !scalar) return (at) => at < flowEnd;
  if (isQuoted(scalar)) return (at) => at < Math.max(from, flowEnd);
  if (scalar.style === SCALAR_STYLE.PLAIN) {
    // A plain scalar reads on through the blank lines after it.
    const blanksEnd = from + gap.length - gap.trimStart().length;
    return (at, column) => (at < blanksEnd ? column > last.indent : at < flowEnd);
  }
  // A block's first text sets its indentation, unless the header has a digit.
  const header = text.slice(lineStartAt(text, scalar.valueStart - 2), scalar.valueStart);
  const firstText = /[|>][-+]?\d/.test(header)
    ? 0
    : scalar.valueStart + text.slice(scalar.valueStart, from).search(/[^ \r\n]/);
  return (at) => at > firstText && at < from;
}

/** Tabs at the start of a line, and the three line breaks that only YAML 1.1 has. */
export function checkWhiteSpace(
  text: string,
  events: readonly Event[],
  rewrites: readonly Respelling[],
): Respelling | undefined {
  let tokens: YamlToken[] | undefined;
  let index = 0;
  const rules = new Map<number, ReturnType<typeof tabRule>>();
  for (const { 0: found, index: start } of text.matchAll(/[\u0085\u2028\u2029]|^ *(?:[-?] +)*[-?]?\t/gm)) {
    tokens ??= tokensOf(text, events);
    const at = start + found.length - 1;
    while ((tokens[index]?.start ?? Infinity) <= at) index++;
    const last = tokens[index - 1];
    if (text[at] === '\t') {
      const column = writtenOffset(rewrites, at) - writtenOffset(rewrites, start);
      const next = tokens[index];
      if (!cached(rules, index, () => tabRule(text, last, next))(at, column)) throw new Refusal(at, tabIndentation);
    } else if (!(last?.scalar && isQuoted(last.scalar) && at < last.scalar.valueEnd)) {
      return { at, length: 1, text: '\n' };
    }
  }
  return undefined;
}
