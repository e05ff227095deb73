import { styleText } from 'node:util';
import { safeLine } from './safe-text';

export type Style = 'red' | 'yellow' | 'blue' | 'green' | 'cyan' | 'bold' | 'dim';
/** A string is unstyled. */
export type Line = string | readonly [Style, string];

export const titled = (title: string, items: readonly string[]): Line[] =>
  items.length > 0 ? [['bold', title], ...items.map((item) => `  ${item}`)] : [];

/** For lines that are mostly names, where backticks would be clutter. */
export const bare = (text: string): string => text.replaceAll('`', '');

export function printed(paragraphs: readonly (readonly Line[])[], colour: boolean | undefined): string {
  const paint = (line: Line) => {
    if (typeof line === 'string') return safeLine(line);
    return colour ? styleText(line[0], safeLine(line[1]), { validateStream: false }) : safeLine(line[1]);
  };
  return `${paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(paint).join('\n'))
    .join('\n\n')}\n`;
}
