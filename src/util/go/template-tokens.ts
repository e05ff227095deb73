import { type Action, actionsIn, BrokenTemplate } from './template-actions';

export interface Token {
  /** A `field` is `.a.b`; a `variable` is `$`, `$a` or `$.a`; a `word` is a function or keyword. */
  readonly kind: (typeof kinds)[number];
  readonly text: string;
  /** In the template. */
  readonly offset: number;
}

interface Tokenised {
  /** The tokens between each `{{` and `}}`. Comments are left out. */
  readonly actions: readonly (readonly Token[])[];
  /** Why Go cannot read the text, completing "it has ...". The actions stop there. */
  readonly flaw?: string;
}

const kinds = ['string', 'number', 'variable', 'field', 'dot', 'word', 'mark'] as const;
const letter = /[\p{L}\p{Nd}_]/u.source;
const field = `\\.(?!\\d)${letter}+`;
const patterns: Record<Token['kind'], string> = {
  string: /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"|`[^`]*`|'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*'/.source,
  number: /[+-]?\.?\d[\w.+-]*/.source,
  variable: `\\$${letter}*(?:${field})*`,
  field: `(?:${field})+`,
  dot: '\\.',
  word: `${letter}+`,
  mark: ':=|[=|(),]',
};
const token = new RegExp(`[ \\t\\r\\n]*(?:${kinds.map((kind) => `(${patterns[kind]})`).join('|')}|$)`, 'uy');
const endsName = /^[ \t\r\n.,|:()]?$/;

/** Splits a Go `text/template` into the tokens of its actions. */
export function tokenise(template: string): Tokenised {
  const actions: Token[][] = [];
  try {
    for (const action of actionsIn(template)) {
      const tokens = tokensIn(action);
      if (typeof tokens === 'string') return { actions, flaw: tokens };
      if (tokens.length) actions.push(tokens);
    }
    return { actions };
  } catch (error) {
    if (!(error instanceof BrokenTemplate)) throw error;
    return { actions, flaw: flawIn(template.slice(error.offset)) };
  }
}

/** The tokens of one action, which are none for a comment, or its flaw. */
export function tokensIn({ offset, written, trimsLeft, trimsRight }: Action): Token[] | string {
  const opening = trimsLeft ? 4 : 2;
  const inside = written.slice(opening, trimsRight ? -4 : -2);
  if (/^\s*\/\*/.test(inside)) {
    const isWhole = inside.startsWith('/*') && inside.indexOf('*/', 2) === inside.length - 2;
    return isWhole ? [] : 'something between a comment and its braces';
  }
  const tokens: Token[] = [];
  for (let at = 0; at < inside.length; at = token.lastIndex) {
    token.lastIndex = at;
    const match = token.exec(inside);
    if (!match) return flawIn(written.slice(opening + at));
    const index = match.findLastIndex((group) => group !== undefined);
    const [kind, text = ''] = [kinds[index - 1], match[index]];
    if (!kind) break;
    const next = inside.charAt(token.lastIndex);
    if (kind !== 'string' && kind !== 'number' && kind !== 'mark' && !endsName.test(next)) {
      return kind === 'field' && (next === '-' || next === '/')
        ? `a \`${next}\` in a key after a dot, where only \`index . "the-key"\` works`
        : flawIn(written.slice(opening + at));
    }
    tokens.push({ kind, text, offset: offset + opening + token.lastIndex - text.length });
  }
  return tokens.length ? tokens : 'an empty action';
}

/** Why Go cannot split the text that starts here into tokens. */
export function flawIn(unread: string): string {
  if (!unread.includes('}}')) return 'a `{{` with no `}}`';
  if (/^\{\{-?\s*\/\*/.test(unread)) return 'a comment that is not closed';
  return /^[^"]*\\"/.test(unread)
    ? 'a backslash before a quote in an action'
    : 'a stray character or an open quote in an action';
}
