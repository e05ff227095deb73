import type { Action } from '../../util/go/template-actions';
import type { Masks } from '../masking/masks';
import { constantOf } from './actions';
import type { Branch, Piece, TemplateNode } from './template';

/** Where the output stands. Each branch of a block starts from the same one. */
export interface Cursor {
  /** White space since the last piece, as printed and as written. */
  readonly lead: string;
  readonly writtenLead: string;
  /** The start of the current line, and its indentation. */
  readonly line: string;
  readonly column: number;
  readonly place: Piece['place'];
  readonly header: Piece['header'];
  /** The column of the document's first line, once there is one. */
  readonly margin: number | undefined;
  /** Inside a block scalar, the column that its lines must pass. */
  readonly scalarColumn: number | undefined;
}

export const startOfOutput: Cursor = {
  lead: '\n',
  writtenLead: '\n',
  line: '',
  column: 0,
  place: 'other',
  header: undefined,
  margin: undefined,
  scalarColumn: undefined,
};

const longestKeyLine = 400;
const beforeValue = /^(?:- +)*(?:-|(?:"[^"]*"|'[^']*'|[^"'#][^:]*):(?: +\[(?:.*,)?)?)$/;
const scalarHeader = /^((?:- +)*)(.*: +)?(?:[&!]\S+ +)*[|>][-+\d]{0,2}(?: +#.*)?$/;
const startsStructure = /^(?:---|-(?:\s|$)|#|["']?[\w./-]+["']?:(?:\s|$))/;
const endOfLine = /[ \t]*(?:\r?\n|$|#|\{\{-?\s*(?:end|else)\b)/y;

const columnAfter = (space: string): number | undefined =>
  space.includes('\n') ? space.length - space.lastIndexOf('\n') - 1 : undefined;

/** Follows a template as if it ran, to learn on which line and in which column each piece is printed. */
export class Printer {
  cursor = startOfOutput;
  nodes: TemplateNode[] = [];
  branch: Branch | undefined;
  #section = 0;
  readonly #header: RegExp;
  readonly #hasFlowDocuments: boolean;

  constructor(
    private readonly source: string,
    private readonly masks: Masks,
  ) {
    this.#hasFlowDocuments = /"kind" *:|[{,] *kind:/.test(source);
    // The items of a List are documents too.
    this.#header = /^kind: +\w*List\b/m.test(source) ? /^(?:- +)?(apiVersion|kind):/ : /^["']?(apiVersion|kind)["']?:/;
  }

  /** The text between two actions, less the white space that they trim. */
  text(start: number, end: number, trimsStart = false, trimsEnd = false): void {
    let at = start;
    for (const { 0: text, index } of this.source.slice(start, end).matchAll(/\S(?:[^\r\n]*\S)?/g)) {
      this.#space(at, start + index, trimsStart && at === start);
      at = start + index + text.length;
      const { lead, writtenLead, place } = this.cursor;
      // A key that trimming would glue to the line above is only reached when that line is not printed.
      const isRescued = place !== 'scalar' && !lead.includes('\n') && startsStructure.test(text);
      this.#add(start + index, text, columnAfter(isRescued ? writtenLead : lead));
    }
    this.#space(at, end, trimsEnd || (trimsStart && at === start));
  }

  /** An action that prints something. */
  output(action: Action): void {
    const { offset, written, body } = action;
    // The usual way to hand braces on to an operator: the string is printed as it is written.
    if (/^(?:`[^`]*`|"[^"\\]*")$/.test(body)) {
      const start = offset + written.indexOf(body) + 1;
      this.text(start, start + body.length - 2);
      return;
    }
    const lines = this.#linesPrintedBy(action);
    if (lines) {
      const piece = this.#piece(offset, written, lines.column, 'other');
      this.nodes.push({ ...piece, text: '', header: undefined, gap: { offset, written, ...lines } });
      this.cursor = { ...this.cursor, lead: '', writtenLead: '' };
      return;
    }
    const keyIndent = this.source[action.end] === ':' ? /\bnindent\s+(\d+)$/.exec(body)?.[1] : undefined;
    const column = keyIndent ? Number(keyIndent) : columnAfter(this.cursor.lead);
    this.#add(offset, this.masks.cover({ written, literal: this.#literalOf(action, column) }), column);
  }

  /** The column of the whole lines that an action prints. Undefined when it prints part of a line. */
  #linesPrintedBy({ body, end }: Action): { column: number | undefined } | undefined {
    endOfLine.lastIndex = end;
    if (!endOfLine.test(this.source)) return undefined;
    const [printed, written] = [columnAfter(this.cursor.lead), columnAfter(this.cursor.writtenLead)];
    const indent = [...body.matchAll(/\b(n?)indent\s+(\d*)/g)].at(-1);
    if (indent && !/\|\s*trim$/.test(body) && (indent[1] || written !== undefined)) {
      return { column: indent[2] && (indent[1] || !printed) ? Number(indent[2]) : undefined };
    }
    if (written === undefined) return this.#startsNextLines(end);
    if (written > (this.#scalarColumn() ?? Infinity)) return undefined;
    // A named template brings its own indentation.
    return { column: printed && (indent || !/\b(?:include|template|tpl)\b/.test(body)) ? printed : undefined };
  }

  /** `key: {{ include ... }}` or `- {{ toYaml ... }}` above further keys gives the first entries of a mapping. */
  #startsNextLines(end: number): { column: number } | undefined {
    if (this.#placeOnLine() !== 'value') return undefined;
    const nextKey = /[ \t]*\r?\n(?: *\{\{-?\s*(?:if|with|range)\s.*\r?\n)*( *)[\w./-]+:\s/y;
    nextKey.lastIndex = end;
    const column = nextKey.exec(this.source)?.[1]?.length ?? 0;
    const { line } = this.cursor;
    return column > this.cursor.column + (/^(?:- +)*/.exec(line)?.[0].length ?? 0) ? { column } : undefined;
  }

  #literalOf(action: Action, column: number | undefined): string | undefined {
    const constant = constantOf(action);
    if (!constant) return undefined;
    const startsValue = column === undefined && this.#placeOnLine() === 'value';
    if (constant.isQuoted) return startsValue ? constant.text : undefined;
    // Otherwise YAML reads it once more, which changes escapes, and the quotes or type of a whole value.
    return startsValue || /[\\\n]|''/.test(constant.text) ? undefined : constant.text;
  }

  #space(start: number, end: number, isTrimmed: boolean): void {
    if (start === end) return;
    const space = this.source.slice(start, end);
    // Only the last line break matters.
    const lastBreak = space.lastIndexOf('\n');
    const { lead, writtenLead } = this.cursor;
    const after = (earlier: string) => (lastBreak < 0 ? earlier + space : space.slice(lastBreak));
    this.cursor = { ...this.cursor, lead: isTrimmed ? lead : after(lead), writtenLead: after(writtenLead) };
  }

  /** The column that the next line must pass to be inside a block scalar. */
  #scalarColumn(): number | undefined {
    const { line, column, place, scalarColumn } = this.cursor;
    if (place === 'scalar') return scalarColumn;
    const header = place !== 'comment' && /[|>]/.test(line) && scalarHeader.exec(line);
    if (!header) return undefined;
    const dashes = header[1] ?? '';
    return column + (header[2] ? dashes.length : dashes.lastIndexOf('-'));
  }

  #placeOnLine(): Piece['place'] {
    const { line, lead, place } = this.cursor;
    if (place === 'scalar' || place === 'comment') return place;
    return (lead || line.endsWith('[')) && beforeValue.test(line) ? 'value' : 'other';
  }

  #add(offset: number, text: string, column: number | undefined): void {
    const before = this.cursor;
    if (column === undefined) {
      const place = before.lead && text.startsWith('#') && before.place !== 'scalar' ? 'comment' : this.#placeOnLine();
      this.nodes.push(this.#piece(offset, text, column, place));
      const line = (before.line + before.lead + text).slice(0, longestKeyLine);
      this.cursor = { ...before, lead: '', writtenLead: '', line, place: place === 'comment' ? before.place : place };
      return;
    }
    const scalarColumn = this.#scalarColumn();
    const outsideScalar = text.startsWith('#') ? 'comment' : 'other';
    const place = column > (scalarColumn ?? Infinity) ? 'scalar' : outsideScalar;
    const header = place === 'other' ? this.#headerOf(text, column) : undefined;
    if (header === 'separator') this.#section++;
    const line = text.slice(0, longestKeyLine);
    const margin = header === 'separator' ? undefined : (before.margin ?? (place === 'other' ? column : undefined));
    this.cursor = { lead: '', writtenLead: '', line, column, place, header, margin, scalarColumn };
    this.nodes.push(this.#piece(offset, text, column, place, before.lead));
  }

  #headerOf(text: string, column: number): Piece['header'] {
    if (!column && text.startsWith('---')) return 'separator';
    const { margin } = this.cursor;
    // A document in braces has its kind somewhere inside.
    if (margin === undefined && this.#hasFlowDocuments && text.startsWith('{')) return 'kind';
    if (column > (margin ?? column) + (text.startsWith('- ') ? 2 : 0)) return undefined;
    const key = this.#header.exec(text)?.[1];
    return key === 'apiVersion' || key === 'kind' ? key : undefined;
  }

  #piece(
    offset: number,
    text: string,
    column: number | undefined,
    place: Piece['place'],
    lead = this.cursor.lead,
  ): Piece {
    const { header } = this.cursor;
    const end = offset + text.length;
    return { offset, end, text, column, lead, place, header, section: this.#section, branch: this.branch };
  }
}
