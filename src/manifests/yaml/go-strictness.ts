// What js-yaml takes though kubectl's parser does not, or reads in another way.
import { COLLECTION_STYLE, EVENT_ID, type Event, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { goTag, insertion, lineStartAt, quoting, type Respelling } from './go-leniency';
import { Refusal } from './refusal';

export const isQuoted = ({ style }: ScalarEvent): boolean =>
  style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;

function checkEscapes(text: string, { valueStart, valueEnd }: ScalarEvent): void {
  for (const { 0: found, index } of text.slice(valueStart, valueEnd).matchAll(/\\(?:(?:u|U0000)[Dd][89A-Fa-f]|.)/g)) {
    if (found === '\\/') throw new Refusal(valueStart + index, 'a backslash may not come before `/` in double quotes');
    if (found.length > 2) throw new Refusal(valueStart + index, 'an escape in double quotes is half a surrogate pair');
  }
}

function checkPlainInFlow(text: string, { valueStart, valueEnd }: ScalarEvent): Respelling | undefined {
  const value = text.slice(valueStart, valueEnd);
  const next = text.slice(valueEnd, valueEnd + 2);
  if (value[0] === '?') return insertion(valueStart + 1, ' ');
  if (value.includes('?') || value[0] === ':') {
    throw new Refusal(valueStart, 'a value inside brackets needs quotes if it holds `?` or starts with `:`');
  }
  if (/^:[[{]/.test(next)) throw new Refusal(valueEnd, 'a colon needs a space after it');
  return /^:[,\]}]/.test(next) ? quoting(valueStart, `${value}:`) : undefined;
}

function checkAnchor(text: string, start: number, end: number): Respelling | undefined {
  const name = text.slice(start, end);
  const odd = name.search(/[^\w-]/);
  if (odd > 0 && /[?:]/.test(name[odd] ?? '')) return insertion(start + odd, ' ');
  if (odd < 0 && !/[[{]/.test(text[end] ?? '')) return undefined;
  throw new Refusal(start - 1, 'a name after `&` or `*` may hold only letters, digits, `-` and `_`');
}

/** Throws where Go's parser fails; gives a rewrite where it reads something else. */
export function checkNodes(text: string, events: readonly Event[]): Respelling | undefined {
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
