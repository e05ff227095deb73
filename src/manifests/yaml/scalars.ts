// kubectl's scalars are neither YAML 1.1 nor 1.2. These follow resolve.go of go-yaml v2.
import { decodeBase64 } from '../../util/go/base64';

export type Scalar = null | boolean | number | string;

const inEachCase = (value: Scalar, ...spellings: string[]): [string, Scalar][] =>
  spellings
    .flatMap((word) => [word, word.toUpperCase(), word.replace(/[a-z]/, (first) => first.toUpperCase())])
    .map((word) => [word, value]);

const words = new Map<string, Scalar>([
  ...inEachCase(true, 'y', 'yes', 'true', 'on'),
  ...inEachCase(false, 'n', 'no', 'false', 'off'),
  ...inEachCase(null, '', '~', 'null'),
  ...inEachCase(Infinity, '.inf', '+.inf'),
  ...inEachCase(-Infinity, '-.inf'),
  ...['.nan', '.NaN', '.NAN'].map((word): [string, Scalar] => [word, NaN]),
]);

const integer = /^([-+]?)(?:0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const float = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const fraction = /^\.\d+(?:_\d+)*(?:e[-+]?\d+(?:_\d+)*)?$/i;
const int64End = 2n ** 63n;

/** The integer that the text spells, if it fits 64 bits, signed or not. */
function integerIn(text: string): bigint | undefined {
  const digits = text.replaceAll('_', '').replace(/^0b([-+])(?=[01])/, '$10b');
  const sign = digits.length < 100 && text[0] !== '_' ? integer.exec(digits)?.[1] : undefined;
  if (sign === undefined) return undefined;
  const size = BigInt(digits.slice(sign.length).replace(/^0(?=\d)/, '0o'));
  if (sign === '-') return size <= int64End ? -size : undefined;
  return size < (sign ? int64End : 2n * int64End) ? size : undefined;
}

function numberIn(text: string): number | undefined {
  const whole = integerIn(text);
  // Rounding must not carry the largest int64 values out of that range.
  if (whole !== undefined) return whole < int64End ? Math.min(Number(whole), 2 ** 63 - 1024) : Number(whole);
  const digits = text.replaceAll('_', '');
  const value = (text[0] === '.' ? fraction.test(text) : float.test(digits)) ? Number(digits) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

const startsLikeNumber = (code: number): boolean => code <= 0x39 && code >= 0x2b;
const numberCharacters = /^[-+.\d][-+._\da-fox]*$/i;

/** What kubectl makes of an unquoted scalar. A string needs quotes unless it comes back unchanged. */
export function resolvePlain(text: string): Scalar {
  const word = text.length <= 5 ? words.get(text) : undefined;
  if (word !== undefined) return word;
  return startsLikeNumber(text.charCodeAt(0)) && numberCharacters.test(text) ? (numberIn(text) ?? text) : text;
}

const timestamp =
  /^\d{4}-\d\d?-\d\d?(?:[Tt]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)| +\d\d?:\d\d?:\d\d?(?:\.\d+)?)?$/;

/** A scalar under a tag; undefined when the text does not fit the tag. Unknown tags are ignored. */
export function resolveTagged(tag: string, text: string): Scalar | undefined {
  const value = resolvePlain(text);
  switch (/^(?:!!|!<tag:yaml\.org,2002:)(\w+)>?$/.exec(tag)?.[1]) {
    case 'null':
      return value === null ? value : undefined;
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'int':
      return integerIn(text) === undefined ? undefined : value;
    case 'float':
      return typeof value === 'number' ? value : undefined;
    case 'timestamp':
      return timestamp.test(text) ? text : undefined;
    case 'binary':
      return decodeBase64(text)?.toString();
    default:
      return text;
  }
}

/** As Go prints a float32 in its shortest form. */
function floatKey(value: number): string {
  const rounded = Math.fround(value);
  if (!Number.isFinite(rounded)) return Number.isNaN(rounded) ? '.nan' : rounded > 0 ? '.inf' : '-.inf';
  let digits = 1;
  while (Math.fround(Number(rounded.toPrecision(digits))) !== rounded) digits++;
  const short = Number(rounded.toPrecision(digits));
  const size = Math.abs(short);
  if (size === 0) return Object.is(value, -0) ? '-0' : '0';
  return size >= 1e-4 && size < 1e6 ? String(short) : short.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
}

/** The string that a scalar, written as `text`, turns into as a key; undefined when kubectl refuses it as one. */
export function keyFrom(value: Scalar, text: string): string | undefined {
  if (typeof value !== 'number') return value === null ? undefined : String(value);
  const whole = integerIn(text);
  return whole === undefined ? floatKey(value) : whole < int64End ? String(whole) : undefined;
}
