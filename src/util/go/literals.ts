// The literals of Go, as `strconv` reads them.

const controls: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const escape = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^])/g;

function characterOf(written: string, quote: string): string | undefined {
  const sign = written.charAt(1);
  if (written.length === 2) return sign === quote || sign === '\\' ? sign : controls[sign];
  const code = /\d/.test(sign) ? Number.parseInt(written.slice(1), 8) : Number.parseInt(written.slice(2), 16);
  return code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? undefined : String.fromCodePoint(code);
}

/** The text between a pair of quotes. Undefined when it has an escape that Go does not know. */
export function unquote(literal: string): string | undefined {
  const [quote, inside] = [literal.charAt(0), literal.slice(1, -1)];
  if (quote === '`') return inside.replaceAll('\r', '');
  let isValid = true;
  const text = inside.replace(escape, (written) => {
    const character = characterOf(written, quote);
    isValid &&= character !== undefined;
    return character ?? '';
  });
  return isValid ? text : undefined;
}

const digits = String.raw`\d(?:_?\d)*`;
const hex = String.raw`[\da-f](?:_?[\da-f])*`;
const decimal = String.raw`(?:${digits}(?:\.(?:${digits})?)?|\.${digits})(?:e[+-]?${digits})?`;
const float = String.raw`(?:${decimal}|0x(?:_?${hex}(?:\.(?:${hex})?)?|\.${hex})p[+-]?${digits})`;
const integerPattern = new RegExp(`^[+-]?(?:0x_?${hex}|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|(?!0)${digits})$`, 'i');
const floatPattern = new RegExp(`^[+-]?${float}$`, 'i');
const complexPattern = new RegExp(`^[+-]?(?:${float}[+-])?${float}$`, 'i');
const longestNumber = 400;

/** The value of a number. It is NaN when Go reads it and JavaScript does not, and undefined when Go does not. */
export function numberOf(literal: string): { readonly value: number; readonly isInteger: boolean } | undefined {
  if (literal.length > longestNumber) return undefined;
  const plain = literal.replace(/^[+-]|_/g, '');
  if (integerPattern.test(literal)) {
    const size = BigInt(plain.replace(/^0(?=\d)/, '0o'));
    const value = literal.startsWith('-') ? -size : size;
    const fits = value >= -(2n ** 63n) && value < 2n ** (literal.startsWith('+') ? 63n : 64n);
    return fits ? { value: Number(value), isInteger: true } : undefined;
  }
  const isValid = literal.endsWith('i')
    ? complexPattern.test(literal.slice(0, -1))
    : floatPattern.test(literal) && /[.ep]/i.test(literal);
  const value = Number(literal.replaceAll('_', ''));
  const overflows = plain.split(/(?<![ep])[+-]|i/i).some((part) => Number(part) === Number.POSITIVE_INFINITY);
  return isValid && !overflows ? { value, isInteger: false } : undefined;
}
