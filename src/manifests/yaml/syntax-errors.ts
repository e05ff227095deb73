import { lineStartAt } from './go-leniency';
import { Refusal } from './refusal';
import { tabIndentation } from './white-space';

export const unclosed = 'a quote or a bracket that opens here is not closed';
const noColon = 'a key needs a colon and a space after it';

/** js-yaml's own words may quote the text, so each is replaced. */
const byParserReason: readonly (readonly [RegExp, string])[] = [
  [/^tab characters/, tabIndentation],
  [/^(?:unexpected end|deficient)/, unclosed],
  [/^(?:missed comma|expected the node content)/, 'a comma is missing or out of place inside brackets'],
  [/escape|hexadecimal|Unicode/, 'a backslash in double quotes starts no known escape'],
  [/directive/, 'a line starts with `%`, and kubectl takes no directives'],
  [/\btag\b/, 'a value that starts with `!` needs quotes'],
  [/anchor|alias/, 'a value that starts with `&` or `*` needs quotes'],
  [/line break is expected|chomping|indentation width/, 'a value that starts with `|` or `>` needs quotes'],
  [/expected ':'|multiline key|whitespace character/, noColon],
];

/** Says what is wrong at `position`, without quoting it. */
function explain(text: string, position: number, parserReason: string): string {
  const before = text.slice(lineStartAt(text, position), position);
  const found = text[position] ?? '';
  if (/^ *\t/.test(before + found)) return tabIndentation;
  if (/^ *\u00a0/.test(before + found)) return 'a no-break space is used for indentation';
  const known = byParserReason.find(([pattern]) => pattern.test(parserReason));
  if (known) return known[1];
  if (found === ':') {
    return /:\s/.test(before) ? 'a value that holds `: ` or ends in `:` needs quotes' : 'this key is indented too far';
  }
  if (/[@`%,\]}]/.test(found)) return 'a value that starts with this character needs quotes';
  return before.trim() ? 'text follows where the value has ended' : 'this line is not indented like its neighbours';
}

/** The first word of the last line with text before `offset`. */
export function lastLineBefore(text: string, offset: number): number {
  const start = lineStartAt(text, text.slice(0, offset).trimEnd().length);
  return start + Math.max(0, text.slice(start).search(/\S/));
}

/** js-yaml's error at `offset`, moved to the line that has the mistake. */
export function syntaxError(text: string, offset: number, parserReason: string): Refusal {
  const conflict = text.search(/^(?:<{7}|>{7}) /m);
  if (conflict >= 0) return new Refusal(conflict, 'it holds the markers of a merge conflict');

  // A key without a colon is only noticed on the line after it.
  const lineStart = lineStartAt(text, offset);
  const above = lastLineBefore(text, lineStart);
  const isLevel = above - lineStartAt(text, above) === text.slice(lineStart).search(/\S/);
  const lacksColon =
    text[offset] === ':' && isLevel && above < lineStart && !/^[-#]|:\s/.test(text.slice(above, lineStart));
  if (lacksColon || parserReason.includes('multiline key')) return new Refusal(above, noColon);

  const reason = explain(text, offset, parserReason);
  return new Refusal(reason === unclosed || offset >= text.length ? lastLineBefore(text, offset) : offset, reason);
}
