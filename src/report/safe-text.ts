/** Characters that move the cursor, end a line, reorder text or cannot be seen. A tab is harmless. */
const hidden = /(?![\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\ufffe\uffff]/gu;

const escaped = (text: string): string =>
  text
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

const named: Record<string, string> = { '\n': '\\n', '\r': '\\r' };

/**
 * One line that a terminal and a runner's log both take as text. A runner obeys `::` at the start of a line, however
 * far it is indented, and `##[` anywhere in it.
 */
export const safeLine = (text: string): string =>
  text
    .replace(hidden, (character) => named[character] ?? escaped(character))
    .replace(/(##(?:vso)?)\[/g, '$1\\[')
    .replace(/^(\s*)::/, '$1\\::');

/** JSON that parses to the same value and is as safe as `safeLine` makes text. */
export function safeJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2)
    .replace(/[^\n -~]+/g, (run) => run.replace(hidden, escaped))
    .replace(/(##(?:vso)?)\[/g, `$1${escaped('[')}`);
  return `${json}\n`;
}
