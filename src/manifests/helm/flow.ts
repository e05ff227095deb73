import { entriesOf, isList, isMapping, mayGrow, Unknown, type Value, valueAt } from '../value';

/** Where a value in a Helm template may come from. */
export interface Flow {
  /** `cluster` is a Secret from `lookup`, or a part of its data. */
  readonly source: 'random' | 'cluster' | 'values' | 'other';
  /** How often it has been encoded as base64. NaN when that cannot be told. */
  readonly encodings: number;
  /** What it was before any encoding, when that is known. */
  readonly value?: Value;
  /** The entries of Helm's context, or of a `dict`. */
  readonly entries?: ReadonlyMap<string, Flows>;
}

/** Alternatives, never none. */
export type Flows = readonly Flow[];

export const anything: Flows = [{ source: 'other', encodings: 0 }];
export const constant = (value: Value): Flows => [{ source: 'other', encodings: 0, value }];
export const fromValues = (value: Value): Flows => [
  { source: 'values', encodings: 0, value: value instanceof Unknown ? undefined : value },
];

const mostAlternatives = 16;

export function either(...alternatives: readonly Flows[]): Flows {
  const all = [...new Set(alternatives.flat())];
  return all.length && all.length <= mostAlternatives ? all : anything;
}

export const isRandom = (flows: Flows): boolean => flows.every(({ source }) => source === 'random');

export const knownOf = ([first, ...rest]: Flows): Value | undefined =>
  rest.length || first?.encodings ? undefined : first?.value;

/** Go's idea of true. Undefined when it is not known. */
export function truthOf(flows: Flows): boolean | undefined {
  const [first, ...rest] = flows.map(({ source, value, entries }) => {
    if (entries) return entries.size > 0 || undefined;
    if (value === undefined) return source === 'random' || source === 'cluster' || undefined;
    return isList(value) || isMapping(value) ? entriesOf(value).length > 0 : Boolean(value);
  });
  return rest.every((each) => each === first) ? first : undefined;
}

/** `name` is undefined for a key that is worked out. */
export const fieldOf = (flows: Flows, name: string | undefined): Flows =>
  either(
    ...flows.map((flow): Flows => {
      const { source, value, entries } = flow;
      if (source === 'random') return [flow];
      if (source === 'cluster') return name === 'metadata' || name === 'type' ? anything : [flow];
      if (value === null) return [flow];
      if (name === undefined) return anything;
      if (entries) return entries.get(name) ?? anything;
      if (!isMapping(value)) return anything;
      const child = valueAt(value, name);
      return child === undefined && mayGrow(value) ? anything : fromValues(child ?? null);
    }),
  );

/** The first that is true, or else the last. */
function firstTrue([first = anything, ...rest]: readonly Flows[]): Flows {
  if (!rest.length) return first;
  const possible = first.filter((flow) => truthOf([flow]) !== false);
  return truthOf(first) ? first : either(possible, firstTrue(rest));
}

const flag = (truth: boolean | undefined): Flows => (truth === undefined ? anything : constant(truth));
const negated = (truth: boolean | undefined) => (truth === undefined ? undefined : !truth);
const nameIn = (flows: Flows | undefined) => {
  const name = flows && knownOf(flows);
  return typeof name === 'string' ? name : undefined;
};

/** Sprig's functions that give something new at each call. */
const drawing = /^(?:rand(?:Alpha|AlphaNum|Ascii|Numeric|Bytes)|uuidv4|genPrivateKey|gen(?:CA|(?:Self)?SignedCert))$/;
const keeping = /^(?:s?quote|toString|trim|n?indent|required|toYaml|toJson)$/;
const deriving = /^(?:printf?|cat|lower|upper|trunc|substr|replace|b32enc|sha\d+sum|htpasswd|bcrypt)$/;

/** What a function of Go or Sprig gives. Any that is not modelled gives anything. */
export function resultOf(name: string, given: readonly Flows[]): Flows {
  const [first = anything, second = anything] = given;
  const last = given.at(-1) ?? anything;
  if (drawing.test(name)) return [{ source: 'random', encodings: Number(name === 'randBytes') }];
  if (keeping.test(name)) return last;
  if (name === 'printf' && given.length === 2 && /^%[svq]$/.test(nameIn(first) ?? '')) return second;
  if (deriving.test(name)) {
    const isEncoded = given.flat().some(({ encodings }) => encodings !== 0);
    return given.some(isRandom) ? [{ source: 'random', encodings: isEncoded ? Number.NaN : 0 }] : anything;
  }
  switch (name) {
    case 'b64enc':
    case 'b64dec':
      return last.map((flow) => ({ ...flow, encodings: flow.encodings + (name === 'b64enc' ? 1 : -1) }));
    case 'default':
      return given.length > 1 ? firstTrue([second, first]) : first;
    case 'or':
    case 'coalesce':
      return firstTrue(given);
    case 'and': {
      const truths = given.map(truthOf);
      return truths.includes(false) ? constant(false) : truths.includes(undefined) ? anything : last;
    }
    case 'not':
    case 'empty':
      return flag(negated(truthOf(last)));
    case 'ternary':
      return either(truthOf(last) === false ? [] : first, truthOf(last) ? [] : second);
    case 'eq':
    case 'ne': {
      const known = given.map(knownOf);
      const isPlain = known.every((value) => value !== undefined && typeof value !== 'object');
      return flag(isPlain ? known.slice(1).some((value) => value === known[0]) === (name === 'eq') : undefined);
    }
    case 'index':
    case 'get':
      return given.slice(1).reduce((flows, key) => fieldOf(flows, nameIn(key)), first);
    case 'dig':
      return firstTrue([
        given.slice(0, -2).reduce((flows, key) => fieldOf(flows, nameIn(key)), last),
        given.at(-2) ?? anything,
      ]);
    case 'hasKey':
      return flag(truthOf(first) === false ? false : truthOf(fieldOf(first, nameIn(second))) || undefined);
    case 'dict': {
      if (!given.length) return constant({});
      const pairs = given.flatMap((key, index) =>
        index % 2 ? [] : [[nameIn(key) ?? '', given[index + 1] ?? anything] as const],
      );
      return [{ source: 'other', encodings: 0, entries: new Map(pairs) }];
    }
    default:
      return anything;
  }
}
