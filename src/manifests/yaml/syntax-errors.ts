import { lineStartAt } from './go-leniency';
import { tabIndentation } from './go-strictness';

export const unclosed = 'a quote or a bracket that opens here is not closed';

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
  [/expected ':'|multiline key|whitespace character/, 'a key needs a colon and a space after it'],
];

/** Says what is wrong at `position`, without quoting it. */
export function explain(text: string, position: number, parserReason: string): string {
  if (/^(?:<{7}|>{7}) /m.test(text)) return 'it holds the markers of a merge conflict';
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
