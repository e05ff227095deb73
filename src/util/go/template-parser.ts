// The grammar of Go's text/template/parse.
import { limits } from '../limits';
import { numberOf, unquote } from './literals';
import { actionsIn, BrokenTemplate } from './template-actions';
import { flawIn, type Token, tokensIn } from './template-tokens';

/** `.a.b` is the dot with two fields. */
export type Operand = { readonly fields: readonly string[] } & (
  | { readonly kind: 'dot' | 'nil' }
  | { readonly kind: 'variable' | 'function'; readonly name: string }
  | { readonly kind: 'constant'; readonly value: string | number | boolean; readonly isFloat?: boolean }
  | { readonly kind: 'group'; readonly pipeline: Pipeline }
);

export type PipelineStage = readonly [Operand, ...Operand[]];

export interface Pipeline {
  /** The variables that it declares or assigns to. */
  readonly variables: readonly string[];
  /** With `=`, rather than `:=`. */
  readonly isAssignment: boolean;
  readonly stages: readonly PipelineStage[];
}

export interface Control {
  readonly kind: 'if' | 'with' | 'range';
  /** Of the first token of its action. */
  readonly offset: number;
  readonly pipeline: Pipeline;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

export type Statement =
  | Control
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'print'; readonly offset: number; readonly pipeline: Pipeline }
  | { readonly kind: 'template'; readonly offset: number; readonly name: string; readonly pipeline?: Pipeline }
  | { readonly kind: 'jump' };

export interface ParsedTemplate {
  readonly body: readonly Statement[];
  /** What `define` and `block` name. */
  readonly defined: ReadonlyMap<string, readonly Statement[]>;
  /** Every function that it names. Go refuses the template if one is missing, even where it never runs. */
  readonly functions: readonly string[];
  /** The variables that get a second value with `=`. */
  readonly reassigned: ReadonlySet<string>;
}

/** The message completes "it has ...". */
class TemplateFlaw extends Error {}
class TooDeep extends Error {}

/** The template, or why Go refuses it, completing "it has ...". Undefined when it is nested past the limit. */
export function parseTemplate(text: string): ParsedTemplate | string | undefined {
  try {
    return new Parser(piecesOf(text)).parse();
  } catch (error) {
    if (error instanceof BrokenTemplate) return flawIn(text.slice(error.offset));
    if (error instanceof TemplateFlaw) return error.message;
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
}

const isSpace = (character: string | undefined): boolean => character !== undefined && ' \t\r\n'.includes(character);

/** The text between actions as trim markers leave it, and the tokens of each action. */
function* piecesOf(text: string): Generator<string | readonly Token[]> {
  let start = 0;
  for (const action of actionsIn(text)) {
    let end = action.offset;
    while (action.trimsLeft && end > start && isSpace(text[end - 1])) end--;
    if (end > start) yield text.slice(start, end);
    const tokens = tokensIn(action);
    if (typeof tokens === 'string') throw new TemplateFlaw(tokens);
    if (tokens.length) yield tokens;
    start = action.end;
    while (action.trimsRight && isSpace(text[start])) start++;
  }
  if (start < text.length) yield text.slice(start);
}

const keywords = new Set(['if', 'with', 'range', 'define', 'block', 'else', 'end', 'template', 'break', 'continue']);
const noFields: readonly string[] = [];

const isBlank = (body: readonly Statement[]): boolean =>
  body.every((each) => each.kind === 'text' && !each.text.trim());

class Parser {
  readonly #defined = new Map<string, readonly Statement[]>();
  readonly #functions = new Set<string>();
  readonly #reassigned = new Set<string>();
  /** The variables in scope, a set for each open block. */
  #scopes = [new Set(['$'])];
  #isInRange = false;
  #depth = 0;
  /** Of the action that is being read. */
  #tokens: readonly Token[] = [];
  #at = 0;

  constructor(private readonly pieces: Iterator<string | readonly Token[]>) {}

  parse(): ParsedTemplate {
    const { body, closer } = this.#statements();
    if (closer) throw new TemplateFlaw(`an \`${closer}\` outside any block`);
    return { body, defined: this.#defined, functions: [...this.#functions], reassigned: this.#reassigned };
  }

  #statements(): { body: Statement[]; closer?: 'else' | 'end' } {
    const body: Statement[] = [];
    for (let piece = this.pieces.next(); !piece.done; piece = this.pieces.next()) {
      if (typeof piece.value === 'string') {
        body.push({ kind: 'text', text: piece.value });
        continue;
      }
      [this.#tokens, this.#at] = [piece.value, 0];
      if (this.#take('else')) return { body, closer: 'else' };
      if (this.#take('end')) {
        this.#expectEnd('end');
        return { body, closer: 'end' };
      }
      if (!this.#depth && this.#take('define')) {
        const name = this.#templateName();
        this.#expectEnd('define');
        this.#define(name);
      } else body.push(this.#statement());
    }
    return { body };
  }

  #statement(): Statement {
    const offset = this.#offset;
    for (const kind of ['if', 'with', 'range'] as const) if (this.#take(kind)) return this.#control(kind);
    if (this.#take('break') || this.#take('continue')) {
      if (!this.#isInRange) throw new TemplateFlaw('a `break` or `continue` outside any `range`');
      this.#expectEnd('break` or `continue');
      return { kind: 'jump' };
    }
    const isBlock = this.#take('block');
    if (!isBlock && !this.#take('template')) return { kind: 'print', offset, pipeline: this.#wholePipeline() };
    const name = this.#templateName();
    const pipeline = isBlock || this.#next ? this.#wholePipeline() : undefined;
    if (isBlock) this.#define(name);
    return { kind: 'template', offset, name, pipeline };
  }

  #control(kind: Control['kind']): Control {
    const offset = this.#offset;
    return this.#nested(() => {
      const wasInRange = this.#isInRange;
      this.#scopes.push(new Set());
      const pipeline = this.#wholePipeline(kind === 'range');
      this.#isInRange ||= kind === 'range';
      const { body, closer } = this.#statements();
      this.#isInRange = wasInRange;
      if (!closer) throw new TemplateFlaw('a block with no `end`');
      const otherwise = closer === 'else' ? this.#otherwise(kind) : [];
      this.#scopes.pop();
      return { kind, offset, pipeline, body, otherwise };
    });
  }

  #otherwise(kind: Control['kind']): Statement[] {
    if (kind !== 'range' && this.#take(kind)) return [this.#control(kind)];
    this.#expectEnd('else');
    return this.#untilEnd();
  }

  #untilEnd(): Statement[] {
    const { body, closer } = this.#statements();
    if (closer !== 'end') throw new TemplateFlaw(closer ? 'an `else` too many' : 'a block with no `end`');
    return body;
  }

  #define(name: string): void {
    const outer = [this.#scopes, this.#isInRange] as const;
    [this.#scopes, this.#isInRange] = [[new Set(['$'])], false];
    const body = this.#nested(() => this.#untilEnd());
    [this.#scopes, this.#isInRange] = outer;
    if (isBlank(this.#defined.get(name) ?? [])) this.#defined.set(name, body);
    else if (!isBlank(body)) throw new TemplateFlaw('two templates of one name');
  }

  #templateName(): string {
    const token = this.#tokens[this.#at++];
    if (token?.kind !== 'string' || token.text.startsWith("'"))
      throw new TemplateFlaw('a template name that is not in quotes');
    return textOf(token);
  }

  #wholePipeline(isRange = false): Pipeline {
    const pipeline = this.#pipeline(isRange);
    if (this.#next) throw new TemplateFlaw('parentheses that do not pair up');
    return pipeline;
  }

  #pipeline(isRange = false): Pipeline {
    const variables = this.#declarations(isRange);
    const isAssignment = variables.length > 0 && this.#tokens[this.#at - 1]?.text === '=';
    if (isAssignment) for (const name of variables) this.#reassigned.add(name);
    const stages: PipelineStage[] = [];
    while (this.#next && this.#next.text !== ')') {
      const stage = this.#stage();
      const [{ kind, fields }] = stage;
      if (stages.length && !fields.length && (kind === 'constant' || kind === 'dot' || kind === 'nil'))
        throw new TemplateFlaw('a value after a `|`, where a function belongs');
      stages.push(stage);
    }
    if (!stages.length) throw new TemplateFlaw('an action or parentheses with no value');
    return { variables, isAssignment, stages };
  }

  #declarations(isRange: boolean): string[] {
    const variables: string[] = [];
    for (let token = this.#next; token?.kind === 'variable' && !token.text.includes('.'); token = this.#next) {
      const sign = this.#tokens[this.#at + 1]?.text;
      if (sign !== ':=' && sign !== '=' && sign !== ',') break;
      this.#at += 2;
      variables.push(token.text);
      this.#scopes.at(-1)?.add(token.text);
      if (sign !== ',') break;
      if (!isRange || variables.length > 1 || this.#next?.kind !== 'variable')
        throw new TemplateFlaw('a comma, which only stands between the two variables of a `range`');
    }
    return variables;
  }

  #stage(): PipelineStage {
    const stage: [Operand, ...Operand[]] = [this.#operand()];
    while (this.#next && this.#next.text !== ')' && !this.#take('|')) {
      if (this.#isTouching && (this.#next.kind !== 'mark' || this.#next.text === '('))
        throw new TemplateFlaw('no space before an argument: a call is written `f a b`, not `f(a, b)`');
      stage.push(this.#operand());
    }
    return stage;
  }

  #operand(): Operand {
    const operand = this.#term();
    const next = this.#next;
    if (next?.kind !== 'field' || !this.#isTouching) return operand;
    if (operand.kind !== 'group' && operand.kind !== 'function' && operand.kind !== 'variable')
      throw new TemplateFlaw('a field of something that has none');
    this.#at++;
    return { ...operand, fields: next.text.slice(1).split('.') };
  }

  #term(): Operand {
    const token = this.#tokens[this.#at++];
    const { kind, text } = token ?? { text: '' };
    if (kind === 'dot' || kind === 'field')
      return { kind: 'dot', fields: kind === 'dot' ? noFields : text.slice(1).split('.') };
    if (kind === 'variable') {
      const [name = '', ...fields] = text.split('.');
      if (!this.#scopes.some((scope) => scope.has(name)))
        throw new TemplateFlaw('a variable that is not declared there');
      return { kind, name, fields };
    }
    if (token && (kind === 'string' || kind === 'number')) return constantOf(token);
    if (text === 'true' || text === 'false') return { kind: 'constant', value: text === 'true', fields: noFields };
    if (text === 'nil') return { kind: 'nil', fields: noFields };
    if (text === '(') {
      const pipeline = this.#nested(() => this.#pipeline());
      if (!this.#take(')')) throw new TemplateFlaw('parentheses that do not pair up');
      return { kind: 'group', pipeline, fields: noFields };
    }
    if (text === '=') throw new TemplateFlaw('a `=` between values: a comparison is written `eq a b`');
    if (kind !== 'word' || keywords.has(text)) throw new TemplateFlaw(`a misplaced \`${text}\``);
    this.#functions.add(text);
    return { kind: 'function', name: text, fields: noFields };
  }

  #nested<T>(read: () => T): T {
    if (++this.#depth > limits.nesting) throw new TooDeep();
    const result = read();
    this.#depth--;
    return result;
  }

  get #offset(): number {
    return this.#tokens[0]?.offset ?? 0;
  }

  get #next(): Token | undefined {
    return this.#tokens[this.#at];
  }

  /** No space stands before the next token. */
  get #isTouching(): boolean {
    const last = this.#tokens[this.#at - 1];
    return last !== undefined && last.offset + last.text.length === this.#next?.offset;
  }

  #take(text: string): boolean {
    const isThere = this.#next?.text === text;
    if (isThere) this.#at++;
    return isThere;
  }

  #expectEnd(keyword: string): void {
    if (this.#next) throw new TemplateFlaw(`more after \`${keyword}\` than Go allows`);
  }
}

function textOf({ text }: Token): string {
  const value = unquote(text);
  if (value === undefined) throw new TemplateFlaw('an unknown escape in quotes, where a backslash is written `\\\\`');
  return value;
}

function constantOf(token: Token): Operand {
  const constant = { kind: 'constant', fields: noFields } as const;
  if (token.kind === 'number') {
    const number = numberOf(token.text);
    if (!number) throw new TemplateFlaw('a malformed number, or a key that starts with a digit, which needs `index`');
    return { ...constant, value: number.value, isFloat: !number.isInteger };
  }
  const text = textOf(token);
  if (!token.text.startsWith("'")) return { ...constant, value: text };
  if (!/^.$/su.test(text)) throw new TemplateFlaw('text in single quotes, which hold only one character');
  return { ...constant, value: text.codePointAt(0) ?? 0 };
}
