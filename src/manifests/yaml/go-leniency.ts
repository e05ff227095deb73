// What kubectl's parser takes though js-yaml does not. Each case is rewritten to mean the same to both.

/** Replaces `length` characters at `at`. */
export interface Respelling {
  readonly at: number;
  readonly length: number;
  readonly text: string;
}

export const insertion = (at: number, text: string): Respelling => ({ at, length: 0, text });

export const quoting = (at: number, value: string): Respelling => ({
  at,
  length: value.length,
  text: JSON.stringify(value),
});

/** An offset in the rewritten text as one in the text as written. */
export const writtenOffset = (rewrites: readonly Respelling[], offset: number): number =>
  rewrites.reduceRight(
    (moved, { at, length, text }) => (moved > at ? Math.max(at, moved - text.length + length) : moved),
    offset,
  );

export function lineStartAt(text: string, position: number): number {
  let start = position;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

export const underIndented = 'deficient indentation';

export const goTag =
  /^!(?:<(?:[\w;/?:@&=+$,.!~*'()[\]-]|%[0-7][\dA-Fa-f])+>|(?![\w-]+!|!$)(?:[\w;/?:@&=+$,.!~*'()[\]-]|%[0-7][\dA-Fa-f])*)$/;

/** The rewrite that gets js-yaml past an error at `position`, if Go's parser has none there. */
export function rewriteFor(text: string, position: number, reason: string): Respelling | undefined {
  const lineStart = lineStartAt(text, position);
  const before = text.slice(lineStart, position);
  const [rest = ''] = /^.*/.exec(text.slice(position)) ?? [];

  // Go ignores indentation inside brackets and quotes, and js-yaml takes any tab there for indentation.
  if (reason === underIndented && position < text.length) {
    const tab = before.trim() ? before.lastIndexOf('\t') : -1;
    return tab < 0
      ? insertion(lineStart, ' '.repeat(before.length + 16))
      : { at: lineStart + tab, length: 1, text: ' ' };
  }
  if (/^:[,\]}]/.test(rest) && reason.startsWith('missed comma')) {
    const value = before.split(/:\s+/).at(-1) ?? '';
    if (/^[^"'[{]/.test(value)) return quoting(position - value.length, `${value}:`);
  }
  if (rest[0] === '#' && /["'[\]{},|>+\d-]$/.test(before)) return insertion(position, ' ');
  if (reason === 'unknown escape sequence' && rest[0] === "'") return { at: position, length: 1, text: 'x27' };
  if (/^-[,\]}]/.test(rest) && reason.startsWith('missed comma') && /(?:^|[[{,:])\s*$/.test(before.slice(-200))) {
    return quoting(position, '-');
  }
  if (/^[|>]/.test(rest) && !before.trim()) {
    // A block's header may stand in the column of its key.
    const above = text.slice(0, lineStart).trimEnd();
    const keyColumn = above.slice(lineStartAt(above, above.length)).search(/[^ -]/);
    if (above.endsWith(':') && keyColumn === before.length) return insertion(position, ' ');
  }
  // A directive ends the document above it.
  if (!before && /^%(?:YAML 1\.\d|TAG \S+ \S+)\s*$/.test(rest) && reason.startsWith('end of the stream'))
    return insertion(position, '#');
  if (/^(?:named )?tag /.test(reason)) {
    const at = position - (before.split(/\s/).at(-1) ?? '').length;
    const [tag = ''] = text.slice(at).split(/\s/, 1);
    if (goTag.test(tag)) return { at, length: tag.length, text: '!x' };
  }
  const aliasKey = /^[\s-]*\*[\w-]+(?=:(?:\s|$))/.exec(before + rest);
  return aliasKey ? insertion(lineStart + aliasKey[0].length, ' ') : undefined;
}

/**
 * Go stops reading at the end of the top node. So it never sees text after a closing bracket, or text that is indented
 * less than the first key.
 */
export function isPastTopNode(text: string, position: number): boolean {
  const top = /^(?!(?:---)?[ \t]*(?:#|$))( *)(.)/m.exec(text);
  if (!top || top.index >= position || /[@`%\t]/.test(text[position] ?? '')) return false;
  return top[2] === '{' || top[2] === '[' || position - lineStartAt(text, position) < (top[1]?.length ?? 0);
}
