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
const letter = '[\\w\\u0080-\\uffff]';
const patterns: Record<Token['kind'], string> = {
  string: /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/.source,
  number: /[+-]?\.?\d(?:[eEpP][+-]|[\w.])*/.source,
  variable: `\\$${letter}*(?:\\.${letter}+)*`,
  field: `(?:\\.${letter}+)+`,
  dot: '\\.',
  word: `${letter}+`,
  mark: ':=|[=|(),]',
};
const token = new RegExp(`\\s*(?:${kinds.map((kind) => `(${patterns[kind]})`).join('|')})`, 'y');

/** Splits a Go `text/template` into the tokens of its actions. */
export function tokenise(template: string): Tokenised {
  const actions: Token[][] = [];
  try {
    for (const action of actionsIn(template)) {
      if (/^\{\{(?:-\s)?\/\*/.test(action.written) && action.body.endsWith('*/')) continue;
      const tokens = tokensIn(template, action);
      if (typeof tokens === 'string') return { actions, flaw: tokens };
      actions.push(tokens);
    }
    return { actions };
  } catch (error) {
    if (!(error instanceof BrokenTemplate)) throw error;
    return { actions, flaw: flawIn(template.slice(error.offset)) };
  }
}

/** The tokens of one action, or its flaw. */
function tokensIn(template: string, { offset, written, body, trimsLeft }: Action): Token[] | string {
  const start = offset + written.indexOf(body, trimsLeft ? 3 : 2);
  const tokens: Token[] = [];
  for (let at = start; at < start + body.length; ) {
    const next = tokenAt(template, at);
    if (!next) return flawIn(template.slice(at));
    at = next.offset + next.text.length;
    if (next.kind === 'field' && (template[at] === '-' || template[at] === '/'))
      return `a \`${template[at]}\` in a key after a dot, where only \`index . "the-key"\` works`;
    tokens.push(next);
  }
  return tokens.length ? tokens : 'an empty action';
}

function tokenAt(template: string, from: number): Token | undefined {
  token.lastIndex = from;
  const match = token.exec(template);
  for (let index = 0; match && index < kinds.length; index++) {
    const kind = kinds[index];
    const text = match[index + 1];
    if (kind && text !== undefined) return { kind, text, offset: token.lastIndex - text.length };
  }
  return undefined;
}

function flawIn(unread: string): string {
  if (!unread.includes('}}')) return 'a `{{` with no `}}`';
  if (/^\{\{-?\s*\/\*/.test(unread)) return 'a comment that is not closed';
  return /^[^"]*\\"/.test(unread)
    ? 'a backslash before a quote in an action'
    : 'a stray character or an open quote in an action';
}
