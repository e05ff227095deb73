import type { Action } from '../../util/go/template-actions';
import { type Token, tokenise } from '../../util/go/template-tokens';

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
