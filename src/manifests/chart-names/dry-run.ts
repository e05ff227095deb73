import { cached } from '../../util/collections';
import type { Action } from '../../util/go/template-actions';
import type { Token } from '../../util/go/template-tokens';
import { limits } from '../../util/limits';
import { tokensOf } from '../helm/actions';
import { type ChartDatum, fieldOf, functions, textOf, truthOf, unsure } from './functions';
import type { ChartControl, ChartStep } from './program';

/** One turn of a `range`. */
export interface LoopTurn {
  readonly range: ChartControl;
  readonly index: number;
}

/** One time that an action is reached. */
export interface Visit {
  readonly action: Action;
  readonly turns: readonly LoopTurn[];
  /** Worked out on demand, since few actions print a name. */
  readonly printed: () => DryOutput;
}

type DryOutput = string | typeof unsure;

interface Variable {
  readonly name: string;
  readonly value: () => ChartDatum;
  readonly outer: Variable | undefined;
}

interface DryScope {
  readonly dot: ChartDatum;
  readonly variables: Variable | undefined;
  readonly turns: readonly LoopTurn[];
  /** The variables that get a second value somewhere, which is not followed. */
  readonly reassigned: ReadonlySet<string>;
}

/** Bounds on the work for one template, and on the length of a text. */
const [mostSteps, longestText] = [20_000, 1000];

const tokenised = new WeakMap<Action, readonly Token[]>();
const reassignments = new WeakMap<readonly ChartStep[], ReadonlySet<string>>();

const reassignedIn = (steps: readonly ChartStep[]): ReadonlySet<string> =>
  cached(
    reassignments,
    steps,
    () =>
      new Set(
        steps.flatMap((step) => {
          if (typeof step === 'string') return [];
          if ('arms' in step) return step.arms.flatMap((arm) => [...reassignedIn(arm.steps)]);
          return /^(\$\w*)\s*=/.exec(step.body)?.[1] ?? [];
        }),
      ),
  );

/** Follows a template with some values as far as that is certain, to learn the names that it prints. */
export class DryRun {
  #steps = 0;
  #depth = 0;

  constructor(private readonly defined: (name: string) => readonly ChartStep[] | undefined) {}

  /** Empty when the template takes too long to follow. */
  visits(steps: readonly ChartStep[], root: ChartDatum): Visit[] {
    const visits: Visit[] = [];
    this.#walk(steps, scopeOf(steps, root), (step, scope) => {
      if (typeof step === 'object')
        visits.push({ action: step, turns: scope.turns, printed: () => textOf(this.#valueOf(step, scope)) });
    });
    return this.#steps > mostSteps ? [] : visits;
  }

  /** Where it is not known which branch is taken, `reach` gets `unsure`, and then all that is in each. */
  #walk(
    steps: readonly ChartStep[],
    outer: DryScope,
    reach: (step: DryOutput | Action, scope: DryScope) => void,
  ): void {
    let scope = outer;
    for (const step of steps) {
      if (++this.#steps > mostSteps) return reach(unsure, scope);
      if (typeof step === 'string') reach(step, scope);
      else if ('arms' in step) this.#branch(step, scope, reach);
      else if (/^\$\w*\s*:=/.test(step.body)) {
        const before = scope;
        scope = declared(scope, tokensIn(step)[0]?.text, () => this.#valueOf(step, before));
      } else if (!/^(?:\/\*|\$\w*\s*=)/.test(step.body)) reach(step, scope);
    }
  }

  #branch(control: ChartControl, scope: DryScope, reach: (step: DryOutput | Action, scope: DryScope) => void): void {
    for (const { opener, steps } of control.arms) {
      const keyword = /^(?:else\s*)?(\w*)/.exec(opener.body)?.[1];
      const value = keyword ? this.#valueOf(opener, scope) : true;
      const truth = truthOf(value);
      if (truth === false) continue;
      if (truth === unsure) reach(unsure, scope);
      const tokens = tokensIn(opener);
      const names = tokens
        .slice(0, Math.max(0, tokens.findIndex(isDeclaration)))
        .filter(({ kind }) => kind === 'variable');
      const [last, first] = names.map(({ text }) => text).reverse();
      const items = keyword === 'range' && typeof value === 'object' && value ? value.entries() : unsure;
      const turns =
        keyword !== 'range' ? [[null, value] as const] : items === unsure ? [[unsure, unsure] as const] : items;
      for (const [index, [key, item]] of turns.entries()) {
        const inner: DryScope = {
          ...scope,
          dot: keyword && keyword !== 'if' ? item : scope.dot,
          turns: keyword === 'range' ? [...scope.turns, { range: control, index }] : scope.turns,
        };
        const withKey = declared(inner, first, () => key);
        this.#walk(
          steps,
          declared(withKey, last, () => item),
          reach,
        );
      }
      if (truth === true) return;
    }
  }

  /** The pipeline of an action, less its keywords and declarations. */
  #valueOf(action: Action, scope: DryScope): ChartDatum {
    const all = tokensIn(action);
    const start = all.findIndex(({ text }) => !/^(?:else|if|with|range)$/.test(text));
    const tokens = all.slice(Math.max(start, all.findIndex(isDeclaration) + 1)).reverse();
    return this.#pipeline(tokens, scope);
  }

  /** Takes tokens from the end of the list, up to a closing bracket. */
  #pipeline(tokens: Token[], scope: DryScope): ChartDatum {
    if (++this.#steps > mostSteps || this.#depth >= limits.nesting) return unsure;
    this.#depth++;
    let piped: ChartDatum[] = [];
    let token: Token | undefined;
    do {
      const call = tokens.at(-1)?.kind === 'word' ? tokens.pop()?.text : undefined;
      const data: ChartDatum[] = [];
      for (token = tokens.pop(); token && token.text !== '|' && token.text !== ')'; token = tokens.pop())
        data.push(token.text === '(' ? this.#pipeline(tokens, scope) : operandOf(token, scope));
      const result = call ? this.#call(call, [...data, ...piped]) : data.length === 1 ? (data[0] ?? null) : unsure;
      piped = [typeof result === 'string' && result.length > longestText ? unsure : result];
      // A field of what stands in brackets is not followed.
      if (token?.text === ')' && tokens.at(-1)?.offset === token.offset + 1 && tokens.at(-1)?.kind === 'field') {
        tokens.pop();
        piped = [unsure];
      }
    } while (token?.text === '|');
    this.#depth--;
    return piped[0] ?? null;
  }

  #call(name: string, data: readonly ChartDatum[]): ChartDatum {
    if (name !== 'include' && name !== 'template') {
      const run = functions.get(name);
      return run ? run(...data) : unsure;
    }
    const [template, argument = null] = data;
    const steps = typeof template === 'string' && this.defined(template);
    if (!steps) return unsure;
    const parts: DryOutput[] = [];
    this.#walk(steps, scopeOf(steps, argument), (step, scope) => {
      if (parts.at(-1) !== unsure) parts.push(typeof step === 'object' ? textOf(this.#valueOf(step, scope)) : step);
    });
    return parts.includes(unsure) ? unsure : parts.join('');
  }
}

const tokensIn = (action: Action): readonly Token[] => cached(tokenised, action, tokensOf);
const isDeclaration = ({ text }: Token): boolean => text === ':=';

const scopeOf = (steps: readonly ChartStep[], dot: ChartDatum): DryScope => ({
  dot,
  variables: { name: '$', value: () => dot, outer: undefined },
  turns: [],
  reassigned: reassignedIn(steps),
});

const declared = (scope: DryScope, name: string | undefined, value: () => ChartDatum): DryScope =>
  name === undefined ? scope : { ...scope, variables: { name, value, outer: scope.variables } };

function operandOf({ kind, text }: Token, { dot, variables, reassigned }: DryScope): ChartDatum {
  if (kind === 'dot') return dot;
  if (kind === 'number') return /^\d+$/.test(text) ? Number(text) : unsure;
  if (kind === 'string') return /^["`][^\\]*$/.test(text) ? text.slice(1, -1) : unsure;
  if (kind !== 'field' && kind !== 'variable') return text === 'true' || text === 'false' ? text === 'true' : unsure;
  const [name = '', ...keys] = text.split('.');
  let variable = variables;
  while (variable && variable.name !== name) variable = variable.outer;
  const start = name ? (variable && !reassigned.has(name) ? variable.value() : unsure) : dot;
  return keys.reduce<ChartDatum>(fieldOf, start);
}
