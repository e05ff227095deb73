import { Refusal } from './refusal';

/** The text of one document, as kubectl cuts it out before parsing. */
export interface DocumentText {
  readonly text: string;
  readonly start: number;
  readonly isJson: boolean;
}

/** Where the JSON object or array that opens at `start` closes, if it is valid JSON. */
function jsonEnd(text: string, start: number): number | undefined {
  const token = /\\.|["{}[\]]/gs;
  token.lastIndex = start;
  let [depth, inString] = [0, false];
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') inString = !inString;
    else if (inString) continue;
    else if (match[0] === '{' || match[0] === '[') depth++;
    else if (--depth === 0) break;
  }
  try {
    JSON.parse(text.slice(start, token.lastIndex));
    return token.lastIndex;
  } catch {
    return undefined;
  }
}

function pastBlanks(text: string, from: number): number {
  const blanks = /[ \t\r\n]*/y;
  blanks.lastIndex = from;
  blanks.test(text);
  return blanks.lastIndex;
}

const pastLine = (text: string, from: number): number => text.indexOf('\n', from) + 1 || text.length;

/** kubectl cuts at every line that starts with `---`, wherever that is in the YAML. */
function splitYaml(text: string, from: number, pieces: (DocumentText | Refusal)[]): void {
  const separatorFrom = (at: number) => (text.startsWith('---', at) ? at : text.indexOf('\n---', at) + 1 || -1);
  let start = from;
  for (let at = separatorFrom(from), next = from; at >= 0; at = separatorFrom(next)) {
    next = pastLine(text, at);
    const isValid =
      next - at <= 4 ? /^---\s?$/.test(text.slice(at, next)) : /^---\s*(?:#|$)/.test(text.slice(at, next));
    // A separator with nothing before it stays in the text.
    if (isValid && at === start) continue;
    // A line such as `-----BEGIN` breaks the document that it is in, and that one alone.
    const isInside = text[at + 3] === '-';
    if (at > start && !isInside) pieces.push({ text: text.slice(start, at), start, isJson: false });
    if (!isValid) pieces.push(new Refusal(at, 'a line that starts with `---` may hold nothing else but a comment'));
    while (isInside && text.startsWith('----', (at = separatorFrom(next))) && at >= 0) next = pastLine(text, at);
    start = next = !isInside ? next : at < 0 ? text.length : at;
  }
  if (start < text.length) pieces.push({ text: start ? text.slice(start) : text, start, isJson: false });
}

/** A text that opens with `{` is tried as a stream of JSON values. After two of them there is no way back to YAML. */
export function splitDocuments(text: string): (DocumentText | Refusal)[] {
  const pieces: (DocumentText | Refusal)[] = [];
  let from = 0;
  if (/^\s*\{/.test(text)) {
    for (let start = pastBlanks(text, 0); start < text.length; start = pastBlanks(text, from)) {
      const end = /[{[]/.test(text[start] ?? '')
        ? jsonEnd(text, start)
        : text.startsWith('null', start)
          ? start + 4
          : undefined;
      if (end === undefined) {
        if (pieces.length > 1) return [...pieces, new Refusal(start, 'only JSON may follow two JSON objects')];
        splitYaml(text, Math.min(start, pastLine(text, from)), pieces);
        break;
      }
      pieces.push({ text: text.slice(start, end), start, isJson: true });
      from = end;
    }
  } else splitYaml(text, from, pieces);
  return pieces;
}
