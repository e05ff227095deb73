import type { Token } from '../../../util/go/template-tokens';

/**
 * What an expression holds. A fetched value is `bytes` on engine v1 and text on v2, and `values` is the map of them.
 * Anything `alike` is the same on both.
 */
type Holding = 'bytes' | 'values' | 'alike';

class MayDiffer extends Error {}

/** What each function of engine v1 takes and gives: pkg/template/v1/template.go at v0.15.1. */
const signatures = new Map<string, readonly [takes: Holding | 'any', gives: Holding]>([
  ...['toString', 'fromJSON', 'jwkPublicKeyPem', 'jwkPrivateKeyPem'].map((name) => [name, ['bytes', 'alike']] as const),
  ...['base64encode', 'base64decode'].map((name) => [name, ['bytes', 'bytes']] as const),
  ...'toJSON upper lower print println urlquery html js eq ne lt le gt ge and or slice index'
    .split(' ')
    .map((name) => [name, ['alike', 'alike']] as const),
  ...['len', 'not'].map((name) => [name, ['any', 'alike']] as const),
  ['toBytes', ['alike', 'bytes']],
]);

const constants = new Set(['true', 'false', 'nil']);

/** Go's `fmt` writes bytes and text alike under these verbs. */
const treatsBytesAsText = /^%[sqxX]$/;

interface ComparedOperand {
  readonly holds: Holding;
  /** A string as it is written. */
  readonly literal?: string;
}

interface ComparedScope {
  readonly dot: Holding;
  readonly variables: Map<string, Holding>;
}

/**
 * Why a template for engine v1 may write other bytes on v2, once its functions are renamed. Undefined only when every
 * expression in it is of a form that is known to give the same. `isFetched` says that a key is certainly there.
 */
export function differenceOnSecondEngine(
  actions: readonly (readonly Token[])[],
  isFetched: (key: string) => boolean,
): string | undefined {
  const outer: ComparedScope[] = [];
  let scope: ComparedScope = { dot: 'values', variables: new Map([['$', 'values']]) };
  const enter = (dot: Holding): ComparedScope => ({ dot, variables: new Map(scope.variables) });
  try {
    for (const action of actions) {
      const tokens = [...action];
      const take = (...words: string[]) => (words.includes(tokens[0]?.text ?? '') ? tokens.shift()?.text : undefined);
      const closing = take('end', 'else');
      const opening = take('if', 'with', 'range');
      if (closing === 'end') scope = outer.pop() ?? scope;
      else if (closing) scope = enter((outer.at(-1) ?? scope).dot);
      else if (opening) {
        outer.push(scope);
        scope = enter(scope.dot);
      }
      if (!tokens.length || take('break', 'continue')) continue;

      const sign = tokens.findIndex(({ text }) => text === ':=' || text === '=');
      const [names, assigns] = [tokens.slice(0, Math.max(sign, 0)), tokens[sign]?.text === '='];
      // An absent key is empty on v1, and from 0.9.19 an error on v2. A test for one expects it to be absent.
      let holds = new TemplateExpression(tokens.slice(sign + 1), scope, opening ? isFetched : () => true).pipeline();
      if (opening === 'range') {
        if (holds === 'bytes') throw new MayDiffer('it ranges over the bytes of a fetched value');
        holds = holds === 'values' ? 'bytes' : 'alike';
      }
      for (const name of names.filter(({ kind }) => kind === 'variable')) {
        const given = name === names.at(-1) ? holds : 'alike';
        if (assigns && scope.variables.get(name.text) !== given)
          throw new MayDiffer('a variable holds both fetched bytes and text');
        scope.variables.set(name.text, given);
      }
      if (opening && opening !== 'if') scope = enter(holds);
      if (!opening && sign < 0 && holds !== 'alike')
        throw new MayDiffer('it prints a fetched value without `toString`, which v1 wrote as byte numbers');
    }
    return undefined;
  } catch (error) {
    if (error instanceof MayDiffer) return error.message;
    throw error;
  }
}

/** Reads the tokens of one pipeline from left to right. */
class TemplateExpression {
  #at = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly scope: ComparedScope,
    private readonly isThere: (key: string) => boolean,
  ) {}

  pipeline(): Holding {
    let piped: ComparedOperand[] = [];
    for (;;) {
      const head = this.tokens[this.#at];
      const name = head?.kind === 'word' && !constants.has(head.text) ? head.text : undefined;
      if (name) this.#at++;
      const operands: ComparedOperand[] = [];
      while (!['|', ')', undefined].includes(this.tokens[this.#at]?.text)) operands.push(this.#operand());
      const result = name ? { holds: resultOf(name, [...operands, ...piped]) } : operands[0];
      if (!result) throw unknownForm();
      if (this.tokens[this.#at++]?.text !== '|') return result.holds;
      piped = [result];
    }
  }

  #operand(): ComparedOperand {
    const { kind, text = '' } = this.tokens[this.#at++] ?? {};
    if (kind === 'string') return { holds: 'alike', literal: text };
    if (kind === 'number' || constants.has(text)) return { holds: 'alike' };
    if (kind === 'dot') return { holds: this.scope.dot };
    if (kind === 'field') return this.#below(this.scope.dot, text);
    if (kind === 'variable') return this.#below(this.scope.variables.get(text.split('.', 1)[0] ?? ''), text);
    if (text !== '(') throw unknownForm();
    const holds = this.pipeline();
    const [closing, next] = [this.tokens[this.#at - 1], this.tokens[this.#at]];
    if (next?.kind !== 'field' || closing?.offset !== next.offset - 1) return { holds };
    this.#at++;
    return this.#below(holds, next.text);
  }

  #below(holds: Holding | undefined, chain: string): ComparedOperand {
    const [, key, ...deeper] = chain.split('.');
    if (holds && (key === undefined || holds === 'alike')) return { holds };
    if (holds !== 'values' || key === undefined || deeper.length) throw unknownForm();
    if (!this.isThere(key)) throw new MayDiffer('it tests for a key that may be absent, which fails the sync on v2');
    return { holds: 'bytes' };
  }
}

const unknownForm = () => new MayDiffer('it has an expression that is not known to give the same on both');

function resultOf(name: string, operands: readonly ComparedOperand[]): Holding {
  const [first, ...rest] = operands;
  if (name === 'index' && first?.holds === 'values' && rest.length === 1) return 'bytes';
  if (name === 'printf') {
    const verbs = first?.literal?.match(/%%|%[^a-z%]*[a-z]/gi)?.filter((verb) => verb !== '%%') ?? [];
    const isPositional = !verbs.some((verb) => /[[*]/.test(verb));
    const isAlike = ({ holds }: ComparedOperand, index: number) =>
      holds === 'alike' || (holds === 'bytes' && isPositional && treatsBytesAsText.test(verbs[index] ?? ''));
    if (first?.holds === 'alike' && rest.every(isAlike)) return 'alike';
    throw new MayDiffer('`printf` gets a fetched value, which was bytes and is now text');
  }
  const [takes, gives] = signatures.get(name) ?? [];
  if (!gives) throw unknownForm();
  if (takes === 'any' || operands.every(({ holds }) => holds === takes)) return gives;
  throw takes === 'alike'
    ? new MayDiffer(`\`${name}\` gets a fetched value, which was bytes and is now text`)
    : unknownForm();
}
