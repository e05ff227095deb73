// What a call in a Go template gives, and when it fails: text/template's exec.go and funcs.go, and Sprig.
import { count } from '../words';
import type { GoType, Parameter, Signature } from './functions';
import { holes, isSpeltOut } from './holes';
import { isBrokenRegexp } from './regexp';

/** What is known of a value while a template runs. */
export interface Datum {
  readonly type: GoType;
  /** How it prints, with holes. */
  readonly text?: string;
  /** It is the data that the template is given. */
  readonly isData?: boolean;
  /** It is the value under this key of that data. */
  readonly key?: string;
  /** It is a number in the template, which takes the type that a function asks for. */
  readonly isLiteral?: boolean;
}

export const anyDatum: Datum = { type: 'any' };

const nouns: Record<Parameter, string> = {
  any: 'a value',
  string: 'text',
  regexp: 'text',
  int: 'an `int`',
  int64: 'an `int64`',
  float: 'a number with a fraction',
  bool: '`true` or `false`',
  time: 'a time',
  bytes: 'bytes',
  dict: 'a `dict`',
  stringMap: 'a map of strings',
  list: 'a `list`',
  strings: 'a list of strings',
  slice: 'a list',
};

export const nounOf = ({ type }: Datum): string => nouns[type];

/** Why a run stops. */
export interface CallRefusal {
  /** Completes "The template ...". */
  readonly what: string;
  readonly advice: string;
}

function fits({ type, isLiteral }: Datum, parameter: Parameter): boolean {
  if (type === 'any' || parameter === 'any' || type === parameter) return true;
  if (parameter === 'slice') return type === 'list' || type === 'strings' || type === 'bytes';
  return parameter === 'regexp' ? type === 'string' : parameter === 'int' && type === 'float' && isLiteral === true;
}

function wrongType(name: string, given: Datum, parameter: Parameter): CallRefusal {
  const conversion = { int: 'Convert it with `int`.', string: 'Convert it with `toString`.' }[parameter as string];
  const advice = given.isData
    ? 'Read one key with `index . "key"`, or make a `dict` of the data with `toJson . | fromJson`.'
    : `${conversion ?? 'Check the order of the arguments.'} What comes through a \`|\` is the last argument.`;
  return { what: `gives \`${name}\` ${nounOf(given)} where it takes ${nouns[parameter]}`, advice };
}

export const wrongCount = (name: string, given: number, wanted: string): CallRefusal => ({
  what: `gives \`${name}\` ${count(given, 'argument')}, and it takes ${wanted}`,
  advice: 'Correct the call. What comes through a `|` counts as the last argument.',
});

export const parameterAt = ({ fixed, rest }: Signature, index: number): Parameter => fixed[index] ?? rest ?? 'any';

/** Why a call fails whatever the unknown values are. */
export function refusalOf(name: string, signature: Signature, given: readonly Datum[]): CallRefusal | undefined {
  const { fixed, rest } = signature;
  if (given.length < fixed.length || (!rest && given.length > fixed.length))
    return wrongCount(name, given.length, `${rest ? 'at least ' : ''}${fixed.length}`);
  for (const [index, datum] of given.entries()) {
    const parameter = name === 'dig' && index === given.length - 1 ? 'dict' : parameterAt(signature, index);
    if (!fits(datum, parameter)) return wrongType(name, datum, parameter);
    if (parameter === 'regexp' && isSpeltOut(datum.text) && isBrokenRegexp(datum.text))
      return { what: `gives \`${name}\` a pattern that Go does not read`, advice: 'Write it in RE2 syntax.' };
  }
  const [first = anyDatum, second = anyDatum] = given;
  if (name === 'len' && /^(?:int|int64|float|bool|time)$/.test(first.type)) return wrongType(name, first, 'slice');
  if (!/^(?:eq|ne|[lg][te])$/.test(name)) return undefined;
  const [a, b] = [first, second].map(({ type }) => /^(?:string|int|float|bool)(?=(?:64)?$)/.exec(type)?.[0]);
  if (!a || !b || a === b) return undefined;
  return {
    what: `compares ${nounOf(first)} with ${nounOf(second)}`,
    advice: 'Every value of the data is text: put the other side in quotes, or convert with `int`.',
  };
}

/** Keeps a template that doubles a value in each action from filling the memory. */
const longestText = 10_000;

export const textOf = ({ text }: Datum): string => text ?? holes.text;

const quoted = (datum: Datum): string | undefined =>
  datum.type === 'string' && !/[^ -~\uE000-\uE002]/.test(textOf(datum)) ? JSON.stringify(textOf(datum)) : undefined;

function formatted([format = anyDatum, ...given]: readonly Datum[]): string | undefined {
  if (!isSpeltOut(format.text) || /%(?![sq])/.test(format.text)) return undefined;
  const [first, ...verbs] = format.text.split('%');
  if (verbs.length !== given.length || given.some(({ type }) => type !== 'string')) return undefined;
  const printed = given.map((each, at) => (verbs[at]?.startsWith('q') ? quoted(each) : textOf(each)) ?? holes.text);
  return first + verbs.map((verb, at) => printed[at] + verb.slice(1)).join('');
}

type Computation = (given: readonly Datum[]) => string | undefined;

/** For a function that keeps the holes in its one argument as they are. */
const keepingHoles =
  (compute: (text: string) => string): Computation =>
  ([given = anyDatum]) =>
    compute(textOf(given));

/** For one that can only be worked out from plain, short arguments. */
const exactly =
  (compute: (...texts: string[]) => string | undefined): Computation =>
  (given) => {
    const texts = given.map(textOf);
    return texts.every((text) => /^[ -~]{0,300}$/.test(text)) ? compute(...texts) : undefined;
  };

const ofOne =
  (compute: (given: Datum) => string | undefined): Computation =>
  ([given, ...more]) =>
    given && !more.length ? compute(given) : undefined;

const computations = new Map<string, Computation>(
  Object.entries({
    printf: formatted,
    quote: ofOne(quoted),
    toJson: ofOne((given) => (/[<>&]/.test(textOf(given)) ? undefined : quoted(given))),
    squote: ofOne((given) => (given.type === 'string' ? `'${textOf(given)}'` : undefined)),
    toString: ofOne(({ type, text }) => (type === 'string' ? text : undefined)),
    upper: keepingHoles((text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
    lower: keepingHoles((text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())),
    trim: keepingHoles((text) => text.trim()),
    b64enc: (given) => exactly((text) => Buffer.from(text).toString('base64'))(given) ?? holes.base64,
    sha1sum: () => holes.digit.repeat(40),
    sha256sum: () => holes.digit.repeat(64),
    sha512sum: () => holes.digit.repeat(128),
    replace: exactly((old, next, text) => (old ? text.split(old).join(next) : undefined)),
    trimPrefix: exactly((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
    trimSuffix: exactly((suffix, text) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
    indent: ([width, given]) => indented(width, given),
    nindent: ([width, given]) => `\n${indented(width, given)}`,
  } satisfies Record<string, Computation>),
);

function indented(width = anyDatum, given = anyDatum): string {
  if (!/^\d\d?$/.test(textOf(width))) return holes.text;
  const margin = ' '.repeat(Number(width.text));
  return margin + textOf(given).replaceAll('\n', `\n${margin}`);
}

export function resultOf(name: string, { result }: Signature, given: readonly Datum[]): Datum {
  const isShort = given.reduce((sum, { text = '' }) => sum + text.length, 0) <= longestText;
  const isText = result === 'string' && isShort && !given.some(({ type }) => type === 'bytes');
  return { type: result, text: isText ? computations.get(name)?.(given) : undefined };
}
