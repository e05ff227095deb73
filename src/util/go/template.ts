import { type Token, tokenise } from './template-tokens';

/** One `.key` or `$.key` that reads the data given to the template. */
export interface KeyUse {
  readonly key: string;
  /** With what follows it: `tls.crt` for `.tls.crt`. */
  readonly chain: string;
  /** It stands in a branch, or behind `and` or `or`, and may never be evaluated. */
  readonly conditional: boolean;
  /** It is tested or given a default, so an absent key is expected. */
  readonly guarded: boolean;
}

/** What a Go template needs in order to run. */
export interface TemplateNeeds {
  /** Why it does not parse, completing "it has ...". */
  flaw?: string;
  readonly functions: string[];
  readonly keys: KeyUse[];
  /** Keys read with `index . "key"`, which never fails. */
  readonly indexed: string[];
  /** It hands on the data as a whole, so it may read any key. */
  readsAll: boolean;
}

const blockKeywords = new Set(['if', 'with', 'range', 'define', 'block']);
const keywords = new Set([...blockKeywords, 'else', 'end', 'template', 'break', 'continue', 'true', 'false', 'nil']);
const guards = new Set(['if', 'with', 'range', 'default', 'coalesce', 'empty', 'or', 'and', 'not']);

/** What `.` and `$` stand for inside a block. */
interface Scope {
  readonly dotIsData: boolean;
  readonly dollarIsData: boolean;
  readonly outer?: Scope;
}

export function needsOf(template: string): TemplateNeeds {
  const { actions, flaw } = tokenise(template);
  const needs: TemplateNeeds = { flaw, functions: [], keys: [], indexed: [], readsAll: false };
  let scope: Scope = { dotIsData: true, dollarIsData: true };
  for (const tokens of actions) {
    const first = tokens[0]?.text ?? '';
    if (first === 'end' || first === 'else') {
      const { outer } = scope;
      if (!outer) return { ...needs, flaw: `an \`${first}\` outside any block` };
      scope = first === 'end' ? outer : { ...outer, outer };
    }
    readAction(tokens, scope, needs);
    const opened = first === 'else' ? (tokens[1]?.text ?? '') : first;
    if (blockKeywords.has(opened)) {
      scope = {
        dotIsData: scope.dotIsData && opened === 'if',
        dollarIsData: scope.dollarIsData && opened !== 'define' && opened !== 'block',
        outer: first === 'else' ? scope.outer : scope,
      };
    }
  }
  if (scope.outer) needs.flaw ??= 'a block with no `end`';
  return needs;
}

function readAction(tokens: readonly Token[], scope: Scope, needs: TemplateNeeds): void {
  const guarded = tokens.some(({ text }) => guards.has(text));
  let conditional = scope.outer !== undefined;
  let mayShortCircuit = false;
  let depth = 0;
  tokens.forEach(({ kind, text, offset }, index) => {
    const previous = tokens[index - 1];
    if (text === '(') depth++;
    if (text === ')') depth--;
    if (kind === 'word') {
      if (!keywords.has(text)) needs.functions.push(text);
      mayShortCircuit ||= text === 'and' || text === 'or';
      return;
    }

    const readsResult = kind === 'field' && previous?.text === ')' && previous.offset === offset - 1;
    const fromDot = (kind === 'field' || kind === 'dot') && scope.dotIsData && !readsResult;
    const fromDollar = scope.dollarIsData && (text === '$' || text.startsWith('$.'));
    if (fromDot || fromDollar) {
      const chain = text.slice(fromDot ? 1 : 2);
      const next = tokens[index + 1];
      if (chain) needs.keys.push({ key: chain.split('.', 1)[0] ?? chain, chain, conditional, guarded });
      else if (previous?.text === 'index' && next?.kind === 'string') needs.indexed.push(next.text.slice(1, -1));
      else needs.readsAll = true;
    }
    if (kind !== 'mark') conditional ||= mayShortCircuit;
  });
  if (depth !== 0) needs.flaw ??= 'parentheses that do not pair up';
}
