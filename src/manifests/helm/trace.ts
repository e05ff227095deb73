import type { Control, Operand, Pipeline, PipelineStage, Statement } from '../../util/go/template-parser';
import { mayGrow, type Value } from '../value';
import {
  anything,
  constant,
  either,
  fieldOf,
  type Flows,
  fromValues,
  isRandom,
  knownOf,
  resultOf,
  truthOf,
} from './flow';

/** What a template is followed with. */
export interface Setting {
  readonly values: Value;
  /** With a cluster, `lookup` finds its object, as in an upgrade. Without one, Helm always takes it for an install. */
  readonly hasCluster: boolean;
  readonly definitionOf: (name: string) => readonly Statement[] | undefined;
}

/** Something that an action of the template does. */
interface Event {
  readonly offset: number;
  /** No condition of unknown outcome stands around it. */
  readonly isSure: boolean;
}

export interface ValueTrace {
  readonly printed: readonly (Event & { readonly flows: Flows })[];
  /** The templates and files that it asks for by a name that is known. */
  readonly wanted: readonly (Event & { readonly kind: 'template' | 'file'; readonly name: string })[];
  readonly looksUp: boolean;
}

interface Scope {
  readonly dot: Flows;
  readonly variables: Map<string, { flows: Flows; readonly doubts: number }>;
  /** How many conditions of unknown outcome stand around it. */
  readonly doubts: number;
  readonly depth: number;
  readonly print: (flows: Flows, doubts: number, offset?: number) => void;
}

const [mostSteps, mostDepth] = [20_000, 12];

/** Follows where the values of a Helm template come from, without printing it. */
export function trace(body: readonly Statement[], setting: Setting): ValueTrace {
  const printed: ValueTrace['printed'][number][] = [];
  const wanted: ValueTrace['wanted'][number][] = [];
  let [steps, offset, looksUp] = [0, 0, false];
  // After `set` or `merge`, what was empty may no longer be.
  let isMutated = false;

  function run(statements: readonly Statement[], outer: Scope): void {
    const scope = { ...outer, variables: new Map(outer.variables) };
    for (const statement of statements) {
      if (!scope.depth && 'offset' in statement) offset = statement.offset;
      if (statement.kind === 'text') {
        if (statement.text.trim()) scope.print(anything, scope.doubts);
      } else if (statement.kind === 'template') {
        const dot = statement.pipeline ? evaluate(statement.pipeline, scope) : anything;
        scope.print(include(statement.name, dot, scope), scope.doubts, statement.offset);
      } else if (statement.kind === 'print') {
        const flows = evaluate(statement.pipeline, scope);
        if (statement.pipeline.variables.length) bind(statement.pipeline, flows, scope);
        else scope.print(flows, scope.doubts, statement.offset);
      } else if (statement.kind !== 'jump') branch(statement, scope);
    }
  }

  function bind({ variables, isAssignment }: Pipeline, flows: Flows, scope: Scope): void {
    for (const name of variables) {
      const own = name === variables.at(-1) ? flows : anything;
      const variable = isAssignment ? scope.variables.get(name) : undefined;
      if (variable) variable.flows = variable.doubts === scope.doubts ? own : either(variable.flows, own);
      else scope.variables.set(name, { flows: own, doubts: scope.doubts });
    }
  }

  function branch({ kind, pipeline, body: whenTrue, otherwise }: Control, outer: Scope): void {
    const flows = evaluate(pipeline, outer);
    const truth = truthOf(flows);
    const scope = { ...outer, variables: new Map(outer.variables), doubts: outer.doubts + Number(truth === undefined) };
    const inner = kind === 'range' ? fieldOf(flows, undefined) : flows;
    bind(pipeline, inner, scope);
    if (truth !== false) run(whenTrue, kind === 'if' ? scope : { ...scope, dot: inner });
    if (truth !== true) run(otherwise, scope);
  }

  function include(name: string, dot: Flows, { doubts, depth }: Scope): Flows {
    wanted.push({ kind: 'template', name, offset, isSure: !doubts });
    const statements = depth < mostDepth && steps < mostSteps ? setting.definitionOf(name) : undefined;
    if (!statements) return anything;
    const [sure, unsure]: [Flows[], Flows[]] = [[], []];
    const print = (flows: Flows, own: number) => (own === doubts ? sure : unsure).push(flows);
    run(statements, { dot, variables: new Map([['$', { flows: dot, doubts }]]), doubts, depth: depth + 1, print });
    if (!sure.length) return either(constant(''), ...unsure);
    if (sure.length + unsure.length === 1) return either(...sure);
    // Text around the value may hold it encoded or not.
    return sure.some(isRandom) ? [{ source: 'random', encodings: Number.NaN }] : anything;
  }

  function evaluate({ stages }: Pipeline, scope: Scope): Flows {
    return stages.reduce<Flows | undefined>((piped, stage) => call(stage, piped, scope), undefined) ?? anything;
  }

  function call([head, ...operands]: PipelineStage, piped: Flows | undefined, scope: Scope): Flows {
    steps++;
    const given = [...operands.map((operand) => call([operand], undefined, scope)), ...(piped ? [piped] : [])];
    const text = given[0] && knownOf(given[0]);
    if (/(?:^|\.)Files\.(?:Get|GetBytes|Lines)$/.test(head.fields.join('.')) && typeof text === 'string')
      wanted.push({ kind: 'file', name: text, offset, isSure: !scope.doubts });
    const flows = head.fields.reduce(fieldOf, start(head, given, scope));
    return isMutated && head.kind !== 'constant' && truthOf(flows) === false ? anything : flows;
  }

  function start(head: Operand, given: readonly Flows[], scope: Scope): Flows {
    if (head.kind === 'constant') return constant(head.value);
    if (head.kind === 'group') return evaluate(head.pipeline, scope);
    if (head.kind === 'variable') return scope.variables.get(head.name)?.flows ?? anything;
    if (head.kind !== 'function') return head.kind === 'dot' ? scope.dot : constant(null);
    const [first, second] = given.map(knownOf);
    if (head.name === 'include')
      return typeof first === 'string' ? include(first, given[1] ?? anything, scope) : anything;
    isMutated ||= /^(?:set|(?:mustM|m)erge\w*)$/.test(head.name);
    if (head.name !== 'lookup') return resultOf(head.name, given);
    looksUp = true;
    if (!setting.hasCluster) return constant(null);
    return second === 'Secret' ? [{ source: 'cluster', encodings: 1 }] : anything;
  }

  const mapping = (entries: Record<string, Flows>): Flows => [
    { source: 'other', encodings: 0, entries: new Map(Object.entries(entries)) },
  ];
  const dot = mapping({
    Values: mayGrow(setting.values) ? anything : fromValues(setting.values),
    Release: mapping({ IsInstall: constant(!setting.hasCluster), IsUpgrade: constant(setting.hasCluster) }),
  });
  const print: Scope['print'] = (flows, doubts, at) => {
    if (at !== undefined) printed.push({ offset: at, flows, isSure: !doubts });
  };
  run(body, { dot, variables: new Map([['$', { flows: dot, doubts: 0 }]]), doubts: 0, depth: 0, print });
  return { printed, wanted, looksUp };
}
