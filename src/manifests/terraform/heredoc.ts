import type { SourceFile } from '../../tree/source-file';
import { joined, type Reading, unread } from '../document';
import type { Gap } from '../masking/gaps';
import { blank, Masks } from '../masking/masks';
import { readMasked, withoutSyntaxFlaws } from '../masking/read-masked';
import type { Heredoc, Span } from './syntax';

/** Reads a heredoc as YAML, with true positions and each `${...}` and `%{...}` block unknown. */
export function readHeredoc(file: SourceFile, heredoc: Heredoc): Reading {
  const { start, end, indent, interpolations } = heredoc;
  const masks = new Masks('terraform');
  const gaps: Gap[] = [];
  const skipped: string[] = [];
  const literal = (from: number, to: number) =>
    file.text.slice(from, to).replace(/([$%])\1\{/g, (written) => masks.cover({ written, literal: written.slice(1) }));
  let [text, at] = ['', start];
  for (const span of interpolations) {
    const written = file.text.slice(span.start, span.end);
    const before = literal(at, span.start);
    const column = columnIfAlone(file.text, span);
    const isDirective = written.startsWith('%');
    if (isDirective) skipped.push(`the \`%{...}\` block at line ${file.positionOf(span.start).line} is not read`);
    if (column === undefined) text += before + masks.cover({ written });
    else {
      gaps.push({ offset: span.start, written, column: column > indent && !isDirective ? column : undefined });
      text += before.slice(0, before.length - column) + blank(' '.repeat(column) + written);
    }
    at = span.end;
  }
  // The margin may be tabs, and a separator must start its line. Nothing else moves.
  const margin = ' '.repeat(indent);
  text = (text + literal(at, end)).replace(new RegExp(`^[ \\t]{${indent}}(---)?`, 'gm'), `$1${margin}`);

  const reading = readMasked(file, { text, offset: start, masks, gaps }, 'terraform');
  return interpolations.length ? joined([withoutSyntaxFlaws(file, reading, 'Terraform'), unread(...skipped)]) : reading;
}

/** How far `span` is indented, if nothing else is on its lines. */
function columnIfAlone(text: string, { start, end }: Span): number | undefined {
  const [startsLine, endsLine] = [/(?<=\n([ \t]*))/y, /[ \t]*\r?\n/y];
  [startsLine.lastIndex, endsLine.lastIndex] = [start, end];
  return endsLine.test(text) ? startsLine.exec(text)?.[1]?.length : undefined;
}
