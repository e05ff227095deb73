// Every piece of text from a report reaches Markdown through one of these, and comes out as inert text.
import { safeLine } from './safe-text';

const longestBackticks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

export function code(text: string): string {
  const fence = '`'.repeat(longestBackticks(text) + 1);
  const padding = fence.length > 1 || text === '' ? ' ' : '';
  return fence + padding + safeLine(text) + padding + fence;
}

export const codeBlock = (lines: readonly string[], language: string): string =>
  fenced(lines.map(safeLine).join('\n'), language);

/** Keeps every character, so it is for the API and never for a log. */
export function fenced(body: string, language: string): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(body) + 1));
  return `${fence}${language}\n${body && `${body}\n`}${fence}`;
}

/** GitHub finds mentions, references, addresses, emoji and formulas after it reads escapes. Only code hides them. */
const active = /[@$]|:\/\/|www\.|(?:#|gh-)\d|:[\w+-]+:/i;

/** Text in which spans between backticks are code. A backtick in a name shifts the spans, but frees nothing. */
export function prose(text: string): string {
  const pieces = text.trim().split(/`([^`]+)`/);
  const runs: { isCode: boolean; text: string }[] = [];
  const add = (isCode: boolean, piece: string) => {
    const last = runs.at(-1);
    // Two code spans that touch would read as one longer fence.
    if (last?.isCode === isCode) last.text += piece;
    else if (piece) runs.push({ isCode, text: piece });
  };
  for (const [index, piece] of pieces.entries()) {
    if (index % 2) add(true, piece);
    else for (const word of piece.split(/( )/)) add(active.test(word), word);
  }
  return runs
    .map((run) => (run.isCode ? code(run.text) : escape(run.text)))
    .join('')
    .replace(/^(?:[-+=]|\d+(?=[.)](?: |$)))/, (start) => (/\d/.test(start) ? `${start}\\` : `\\${start}`));
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const escape = (text: string): string =>
  safeLine(text).replace(/[\\`*_[\]#|~!&<>]/g, (character) => entities[character] ?? `\\${character}`);

/** `label` is Markdown already. */
export const link = (label: string, url: string | undefined): string =>
  url ? `[${label}](${url.replaceAll('(', '%28').replaceAll(')', '%29')})` : label;

/** `title` is HTML, so it takes only our own words and numbers. */
export const folded = (title: string, body: string): string =>
  `<details>\n<summary>${title}</summary>\n\n${body}\n\n</details>`;

export const bullet = (item: string): string => `- ${item.replace(/\n(?=.)/g, '\n  ')}`;

export const bullets = (items: readonly string[]): string => items.map(bullet).join('\n');

/** At most `most` bullets, and how many more there are. */
export const someBullets = <T>(items: readonly T[], most: number, show: (item: T) => string): string =>
  bullets([...items.slice(0, most).map(show), ...(items.length > most ? [`and ${items.length - most} more`] : [])]);

export const paragraphs = (...blocks: readonly (string | false | null | undefined)[]): string =>
  blocks.filter(Boolean).join('\n\n');
