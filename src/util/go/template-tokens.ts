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
const opening = /\{\{(?:-\s)?(\/\*)?/g;
const closing = /(?:\s+-|\s*)\}\}/y;

/** Splits a Go `text/template` into the tokens of its actions. */
export function tokenise(template: string): Tokenised {
  const actions: Token[][] = [];
  opening.lastIndex = 0;
  for (let start = opening.exec(template); start; start = opening.exec(template)) {
    let at = opening.lastIndex;
    const isComment = start[1] !== undefined;
    if (isComment) at = template.indexOf('*/', at) + 2;
    if (at < opening.lastIndex) return { actions, flaw: 'a comment that is not closed' };

    const tokens: Token[] = [];
    for (closing.lastIndex = at; !closing.test(template); closing.lastIndex = at) {
      const next = tokenAt(template, at);
      if (!next) return { actions, flaw: flawIn(template.slice(at)) };
      at = next.offset + next.text.length;
      if (next.kind === 'field' && (template[at] === '-' || template[at] === '/')) {
        return { actions, flaw: `a \`${template[at]}\` in a key after a dot, where only \`index . "the-key"\` works` };
      }
      tokens.push(next);
    }
    if (tokens.length) actions.push(tokens);
    else if (!isComment) return { actions, flaw: 'an empty action' };
    opening.lastIndex = closing.lastIndex;
  }
  return { actions };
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
  return /^\s*\\/.test(unread)
    ? 'a backslash before a quote in an action'
    : 'a stray character or an open quote in an action';
}
