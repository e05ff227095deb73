// Runs a Go template over data whose values are not known, to learn what it reads, what it prints and where it stops.
import { cached } from '../collections';
import { limits } from '../limits';
import { builtInFunctions, type Signatures, sprigFunctions } from './functions';
import { holes, isSpeltOut } from './holes';
import {
  anyDatum,
  type Datum,
  nounOf,
  parameterAt,
  type CallRefusal,
  refusalOf,
  resultOf,
  textOf,
} from './template-calls';
import {
  type Control,
  type Operand,
  type ParsedTemplate,
  type Pipeline,
  parseTemplate,
  type PipelineStage,
  type Statement,
} from './template-parser';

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

/** Where a run stops, whatever the values are. */
export interface RunFault extends CallRefusal {
  /** It stands where a run may never get to. */
  readonly conditional: boolean;
  /** It comes of treating the value under this key as more than text. */
  readonly key?: string;
}

/** What a Go template needs in order to run, and what comes of it. */
export interface TemplateNeeds {
  /** Why it does not parse, completing "it has ...". */
  flaw?: string;
  fault?: RunFault;
  functions: readonly string[];
  readonly calls: { readonly name: string; readonly given: number; readonly conditional: boolean }[];
  readonly keys: KeyUse[];
  /** Keys read with `index . "key"`, which never fails. */
  readonly indexed: string[];
  /** Keys whose value goes to a function that takes text, and so refuses the nothing that an absent key gives. */
  readonly passedOn: Set<string>;
  /** It hands on the data as a whole, so it may read any key. */
  readsAll: boolean;
  /** What it prints, with `holes`. Undefined when that depends on a branch. */
  output?: string;
}

/** How a program runs its templates. The data is always a map. */
export interface Dialect {
  /** A call of any other function is not judged. */
  readonly signatures: Signatures;
  /** The type of the data's values. */
  readonly values: 'string' | 'bytes';
}

export const withSprig: Dialect = { signatures: new Map([...builtInFunctions, ...sprigFunctions]), values: 'string' };

/** Most templates recur, in thousands of resources. */
const recent = new Map<string, { parsed: ReturnType<typeof parseTemplate>; runs: Map<Dialect, TemplateNeeds> }>();
const mostKept = 5000;

/** `known` holds those values of the data that are known, in whole or with holes. */
export function needsOf(text: string, dialect = withSprig, known?: ReadonlyMap<string, string>): TemplateNeeds {
  if (recent.size > mostKept) recent.clear();
  const { parsed, runs } = cached(recent, text, () => ({ parsed: parseTemplate(text), runs: new Map() }));
  return known ? run(parsed, dialect, known) : cached(runs, dialect, () => run(parsed, dialect));
}

function run(
  parsed: ReturnType<typeof parseTemplate>,
  dialect: Dialect,
  known?: ReadonlyMap<string, string>,
): TemplateNeeds {
  const needs: TemplateNeeds = {
    functions: [],
    calls: [],
    keys: [],
    indexed: [],
    passedOn: new Set(),
    readsAll: false,
  };
  if (typeof parsed !== 'object') return { ...needs, flaw: parsed, readsAll: true };
  needs.functions = parsed.functions;
  needs.output = '';
  new Run(parsed, dialect, known, needs).call(parsed.body, data, certain);
  return needs;
}

const data: Datum = { type: 'stringMap', isData: true };
const guards = new Set(['default', 'coalesce', 'empty', 'or', 'and', 'not']);

/** How surely a run gets somewhere. The body of a `with` runs unless its value is empty, which is `likely`. */
type Reach = 'certain' | 'likely' | 'possible';
const certain: Reach = 'certain';

interface Frame {
  readonly dot: Datum;
  readonly reach: Reach;
  readonly variables: Map<string, Datum>;
  readonly outer?: Frame;
  readonly isGuarded?: boolean;
}

const hasGuard = ({ stages }: Pipeline): boolean =>
  stages.some(([first]) => first.kind === 'function' && guards.has(first.name));

class Run {
  /** Each named template runs once for each kind of dot, which keeps the work linear. */
  readonly #called = new Set<string>();
  #depth = 0;

  constructor(
    private readonly template: ParsedTemplate,
    private readonly dialect: Dialect,
    private readonly known: ReadonlyMap<string, string> | undefined,
    private readonly needs: TemplateNeeds,
  ) {}

  call(body: readonly Statement[], dot: Datum, reach: Reach): void {
    const frame: Frame = { dot, reach, variables: new Map() };
    this.#bind('$', dot, frame);
    this.#statements(body, frame);
  }

  #statements(body: readonly Statement[], frame: Frame): void {
    this.#depth++;
    for (const statement of body) {
      if (statement.kind === 'text') this.#print(statement.text, frame);
      else if (statement.kind === 'print') {
        const value = this.#pipeline(statement.pipeline, frame);
        if (!statement.pipeline.variables.length) this.#print(textOf(this.#whole(value)), frame);
      } else if (statement.kind === 'template') this.#include(statement.name, statement.pipeline, frame);
      else if (statement.kind !== 'jump') this.#control(statement, frame);
    }
    this.#depth--;
  }

  #print(text: string, { reach }: Frame): void {
    const { output } = this.needs;
    const isKnown = output !== undefined && reach === certain && output.length < limits.valueCharacters;
    this.needs.output = isKnown ? output + text : undefined;
  }

  #include(name: string, pipeline: Pipeline | undefined, frame: Frame): void {
    const dot = pipeline ? this.#pipeline(pipeline, frame) : anyDatum;
    const body = this.template.defined.get(name);
    const call = `${dot.isData ?? dot.type}\0${name}`;
    if (!body) {
      const advice =
        'Define it in the same text. If the action is meant for another program, print it from a raw string.';
      this.#stop({ what: 'runs a named template that it does not define', advice }, frame);
    } else if (this.#called.has(call) || this.#depth > limits.nesting) {
      this.needs.output = undefined;
      this.needs.readsAll ||= !this.#called.has(call);
    } else {
      this.#called.add(call);
      this.call(body, dot, frame.reach);
    }
  }

  #control({ kind, pipeline, body, otherwise }: Control, outer: Frame): void {
    const frame: Frame = { ...outer, variables: new Map(), outer };
    const value = this.#pipeline(pipeline, { ...frame, isGuarded: true });
    const inner = (dot: Datum, reach: Reach): Frame => ({ dot, reach, variables: new Map(), outer: frame });
    const inBody = inner(
      kind === 'if' ? frame.dot : value,
      kind === 'with' && value.key !== undefined && frame.reach !== 'possible' ? 'likely' : 'possible',
    );
    this.#statements(body, kind === 'range' ? this.#looping(value, pipeline, inBody, frame) : inBody);
    this.#statements(otherwise, inner(frame.dot, 'possible'));
  }

  #looping(value: Datum, { variables }: Pipeline, inBody: Frame, frame: Frame): Frame {
    if (value.type === 'string' || value.type === 'bool' || value.type === 'float') {
      const advice = 'Make a list of it first, with `splitList` or `fromJson`.';
      this.#stop({ what: `ranges over ${nounOf(value)}`, advice }, frame, value.key);
    }
    const item = this.#itemOf(this.#whole(value));
    const [last, first] = variables.toReversed();
    if (first) this.#bind(first, value.type === 'stringMap' ? { type: 'string' } : anyDatum, inBody);
    if (last) this.#bind(last, item, inBody);
    return { ...inBody, dot: item };
  }

  #itemOf({ type, isData }: Datum, key?: string): Datum {
    if (!isData) return type === 'stringMap' || type === 'strings' ? { type: 'string' } : anyDatum;
    return { type: this.dialect.values, key, text: key === undefined ? undefined : this.known?.get(key) };
  }

  /** Nothing is assumed of a variable that is assigned to again, since a loop may carry any value back. */
  #bind(name: string, value: Datum, { variables }: Frame): void {
    const isSettled = !this.template.reassigned.has(name);
    if (!isSettled) this.#whole(value);
    variables.set(name, isSettled ? value : anyDatum);
  }

  /** Notes a value that goes out of sight. */
  #whole(value: Datum): Datum {
    if (value.isData) this.needs.readsAll = true;
    return value;
  }

  #pipeline(pipeline: Pipeline, outer: Frame): Datum {
    const frame = hasGuard(pipeline) ? { ...outer, isGuarded: true } : outer;
    let value: Datum | undefined;
    for (const stage of pipeline.stages) value = this.#stage(stage, value, frame);
    // Outside the call that it is written in, a number has its own type.
    const result = value?.isLiteral ? { ...value, isLiteral: false } : (value ?? anyDatum);
    for (const name of pipeline.variables) this.#bind(name, result, frame);
    return result;
  }

  #stage([first, ...operands]: PipelineStage, piped: Datum | undefined, frame: Frame): Datum {
    if (first.kind === 'function' && !first.fields.length) {
      const later: Frame = first.name === 'and' || first.name === 'or' ? { ...frame, reach: 'possible' } : frame;
      const given = operands.map((each, at) => this.#operand(each, at ? later : frame));
      return this.#function(first.name, piped ? [...given, piped] : given, frame);
    }
    if (first.kind === 'nil') this.#stop({ what: 'has `nil` as a value of its own', advice: 'Write `""`.' }, frame);
    const value = this.#operand(first, frame);
    if (!operands.length && !piped) return value;
    // The last field of an unknown value may be a method.
    if (!first.fields.length || value.type !== 'any') {
      const advice = 'Put a `|` before a function that follows its value, and only functions after a `|`.';
      this.#stop({ what: 'gives an argument to a value, which is not a function', advice }, frame, value.key);
    }
    for (const each of operands) this.#whole(this.#operand(each, frame));
    this.#whole(piped ?? anyDatum);
    return anyDatum;
  }

  #operand(operand: Operand, frame: Frame): Datum {
    let value = this.#term(operand, frame);
    const { fields } = operand;
    for (const field of fields) {
      if (value.isData) {
        const [conditional, guarded] = [frame.reach !== certain, frame.isGuarded ?? false];
        this.needs.keys.push({ key: field, chain: fields.join('.'), conditional, guarded });
      }
      if (value.type === 'stringMap') value = this.#itemOf(value, field);
      else if (value.type === 'any' || value.type === 'dict' || value.type === 'time') return anyDatum;
      else {
        const advice =
          value === frame.dot
            ? 'Inside `with` and `range` the dot is the value itself. Write `$.key` for a key of the data.'
            : 'Parse JSON first, as in `(fromJson .key).field`. A key with a dot in it is read with `index`.';
        return this.#stop({ what: `reads a field of ${nounOf(value)}, which has none`, advice }, frame, value.key);
      }
    }
    return value;
  }

  #term(operand: Operand, frame: Frame): Datum {
    if (operand.kind === 'function') return this.#function(operand.name, [], frame);
    if (operand.kind === 'group') return this.#pipeline(operand.pipeline, frame);
    if (operand.kind === 'constant') {
      const { value, isFloat } = operand;
      if (typeof value !== 'number') return { type: typeof value === 'string' ? 'string' : 'bool', text: `${value}` };
      const text = !isFloat && Number.isSafeInteger(value) ? `${value}` : undefined;
      return Number.isNaN(value) ? anyDatum : { type: isFloat ? 'float' : 'int', text, isLiteral: true };
    }
    if (operand.kind !== 'variable') return operand.kind === 'dot' ? frame.dot : anyDatum;
    let scope: Frame | undefined = frame;
    while (scope && !scope.variables.has(operand.name)) scope = scope.outer;
    return scope?.variables.get(operand.name) ?? anyDatum;
  }

  #function(name: string, given: readonly Datum[], frame: Frame): Datum {
    const signature = this.dialect.signatures.get(name);
    this.needs.calls.push({ name, given: given.length, conditional: frame.reach === 'possible' });
    const [collection, ...steps] = given;
    if (name === 'index' && collection && steps.length)
      return steps.reduce((value, step) => this.#index(value, step, frame), collection);
    for (const each of given) this.#whole(each);
    if (!signature) return anyDatum;
    given.forEach(({ key }, at) => {
      if (key !== undefined && parameterAt(signature, at) === 'string' && frame.reach === certain)
        this.needs.passedOn.add(key);
    });
    // In a branch, `fail` is how a template refuses bad input.
    const refusal =
      name === 'fail' && frame.reach === certain
        ? { what: 'always calls `fail`', advice: 'Put the call in an `if`.' }
        : refusalOf(name, signature, given);
    return refusal ? this.#stop(refusal, frame) : resultOf(name, signature, given);
  }

  #index(collection: Datum, step: Datum, frame: Frame): Datum {
    const isMap = collection.type === 'stringMap' || collection.type === 'dict';
    if (collection.type !== 'any' && step.type !== 'any' && isMap !== (step.type === 'string')) {
      const advice = 'Index a map with a key in quotes, and a list with a number. Parse JSON first, with `fromJson`.';
      return this.#stop({ what: `indexes ${nounOf(collection)} with ${nounOf(step)}`, advice }, frame);
    }
    if (!collection.isData || !isSpeltOut(step.text)) return this.#itemOf(this.#whole(collection));
    this.needs.indexed.push(step.text);
    // An absent key gives empty text here, so the result is no use of that key.
    return { type: this.dialect.values, text: this.known?.get(step.text) ?? holes.text };
  }

  #stop(refusal: CallRefusal, { reach }: Frame, key?: string): Datum {
    const conditional = reach === 'possible';
    const { fault } = this.needs;
    if (!fault || (fault.conditional && !conditional)) this.needs.fault = { ...refusal, conditional, key };
    this.needs.output = undefined;
    return anyDatum;
  }
}
