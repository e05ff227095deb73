import { type Token, tokenise } from '../../util/go/template-tokens';

/** One `{{ ... }}`. */
export interface Action {
  readonly offset: number;
  readonly end: number;
  readonly written: string;
  /** Without the braces, trim markers and outer white space. */
  readonly body: string;
  readonly trimsLeft: boolean;
  readonly trimsRight: boolean;
}

/** Helm would refuse the template. The message completes "not checked because ...". */
export class BrokenTemplate extends Error {
  constructor(
    readonly offset: number,
    reason: string,
  ) {
    super(reason);
  }
}

const commentOpening = /\{\{(?:-\s)?\/\*/y;
const stringOrClosing = /\}\}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|`[^`]*`?|'\\?.'/g;

function endOfAction(text: string, offset: number): number {
  commentOpening.lastIndex = offset;
  stringOrClosing.lastIndex = commentOpening.test(text) ? text.indexOf('*/', commentOpening.lastIndex) : offset + 2;
  const isOpenComment = stringOrClosing.lastIndex < 0;
  for (let match = stringOrClosing.exec(text); match && !isOpenComment; match = stringOrClosing.exec(text)) {
    if (match[0] === '}}') return stringOrClosing.lastIndex;
  }
  throw new BrokenTemplate(offset, 'a `{{` is not closed');
}

export function* actionsIn(text: string): Generator<Action> {
  for (let offset = text.indexOf('{{'), end = 0; offset >= 0; offset = text.indexOf('{{', end)) {
    end = endOfAction(text, offset);
    const written = text.slice(offset, end);
    const [trimsLeft, trimsRight] = [/^\{\{-\s/.test(written), /^\s-\}\}$/.test(written.slice(-4))];
    const body = written.slice(trimsLeft ? 3 : 2, trimsRight ? -3 : -2).trim();
    yield { offset, end, written, body, trimsLeft, trimsRight };
  }
}

export const keywordOf = ({ body }: Action): string | undefined =>
  /^(?:if|else|end|range|with|define|block)\b/.exec(body)?.[0];

/** Opens a branch that Helm never prints, which is how people comment out part of a template. */
export const switchesOff = ({ body }: Action): boolean => /^(?:else\s+)?if\s+false$/.test(body);

/** A comment, an assignment, or a statement that prints nothing. */
export const isSilent = ({ body }: Action): boolean => /^(?:\/\*|\$\w*\s*:?=|(?:break|continue|fail)\b|$)/.test(body);

export const tokensOf = ({ written }: Action): readonly Token[] => tokenise(written).actions[0] ?? [];

/** The value of a Go string, unless it uses an escape that JSON lacks. */
function unquoted({ kind, text }: Token): string | undefined {
  if (kind !== 'string') return undefined;
  if (text.startsWith('`')) return text.slice(1, -1);
  try {
    return String(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** What an action prints when it is made of constants: a string, or `print` or `printf` of strings, perhaps quoted. */
export function constantOf(action: Action): { text: string; isQuoted: boolean } | undefined {
  if (!/^(?:["`]|printf?\s|s?quote\s)/.test(action.body)) return undefined;
  let tokens = tokensOf(action);
  const isPiped = tokens.at(-2)?.text === '|' && /^(?:s?quote|toJson)$/.test(tokens.at(-1)?.text ?? '');
  if (isPiped) tokens = tokens.slice(0, -2);
  const call = tokens[0]?.kind === 'word' ? tokens[0].text : undefined;
  const [first, ...rest] = tokens.slice(call ? 1 : 0).map(unquoted);
  if (first === undefined || rest.includes(undefined)) return undefined;
  if (call === 'print') return { text: first + rest.join(''), isQuoted: isPiped };

  let isPlain = true;
  const text =
    call === 'printf'
      ? first.replace(/%./gs, (verb) => {
          if (verb === '%%') return '%';
          const printed = verb === '%s' || verb === '%v' ? rest.shift() : undefined;
          isPlain &&= printed !== undefined;
          return printed ?? '';
        })
      : first;
  return isPlain && !rest.length ? { text, isQuoted: isPiped || Boolean(call?.endsWith('quote')) } : undefined;
}
