/** Stands for what cannot be worked out. */
export const unsure = Symbol('unsure');

/** A mapping or list whose entries are looked up on demand. */
export interface Iterated {
  at(key: string): ChartDatum;
  entries(): readonly (readonly [key: ChartDatum, value: ChartDatum])[] | typeof unsure;
}

export type ChartDatum = null | boolean | number | string | Iterated | typeof unsure;

export const collectionOf = (entries: Readonly<Record<string, ChartDatum>>): Iterated => ({
  at: (key) => (Object.hasOwn(entries, key) ? (entries[key] ?? null) : unsure),
  entries: () => unsure,
});

export const fieldOf = (datum: ChartDatum, key: ChartDatum): ChartDatum =>
  datum !== null && typeof datum === 'object' && typeof key === 'string' ? datum.at(key) : unsure;

/** Go's idea of true: all but nothing, zero, and an empty string, list or mapping. */
export function truthOf(datum: ChartDatum): boolean | typeof unsure {
  if (datum === unsure) return unsure;
  if (datum === null || typeof datum !== 'object') return Boolean(datum);
  const entries = datum.entries();
  return entries === unsure ? unsure : entries.length > 0;
}

/** Helm reads numbers as floats, which print otherwise once they are large. */
export const textOf = (datum: ChartDatum): string | typeof unsure =>
  typeof datum === 'string' || typeof datum === 'boolean' || (typeof datum === 'number' && Math.abs(datum) < 1e6)
    ? String(datum)
    : unsure;

type HelmFunction = (...data: ChartDatum[]) => ChartDatum;

const onText =
  (run: (...texts: string[]) => ChartDatum): HelmFunction =>
  (...data) => {
    const texts = data.map(textOf);
    return texts.every((text) => typeof text === 'string') ? run(...texts) : unsure;
  };

/** The first whose truth is `wanted`, or else the last. */
const firstThatIs =
  (wanted: boolean): HelmFunction =>
  (...data) => {
    const index = data.findIndex((datum) => truthOf(datum) !== !wanted);
    const found = data.at(index) ?? null;
    return index >= 0 && index < data.length - 1 && truthOf(found) === unsure ? unsure : found;
  };

const negated = (datum: ChartDatum = unsure): ChartDatum => (truthOf(datum) === unsure ? unsure : !truthOf(datum));
const equal = onText((one, ...others) => others.includes(one));
const itself = onText((text = '') => text);

/** The functions that names are made with. Quotes are left out, since YAML takes them off again. */
export const functions = new Map<string, HelmFunction>(
  Object.entries<HelmFunction>({
    and: firstThatIs(false),
    or: firstThatIs(true),
    coalesce: firstThatIs(true),
    default: (fallback = null, given = null) => firstThatIs(true)(given, fallback),
    required: (_, given = null) => given ?? unsure,
    not: negated,
    empty: negated,
    eq: equal,
    ne: (...data) => negated(equal(...data)),
    index: (collection = null, ...keys) => keys.reduce(fieldOf, collection),
    quote: itself,
    squote: itself,
    toString: itself,
    tpl: (text = null) => (typeof text === 'string' && !text.includes('{{') ? text : unsure),
    lower: onText((text = '') => text.toLowerCase()),
    trim: onText((text = '') => text.trim()),
    trunc: onText((length, text = '') => (Number(length) >= 0 ? text.slice(0, Number(length)) : unsure)),
    trimSuffix: onText((end = '', text = '') => (end && text.endsWith(end) ? text.slice(0, -end.length) : text)),
    trimPrefix: onText((start = '', text = '') => (text.startsWith(start) ? text.slice(start.length) : text)),
    replace: onText((old = '', by = '', text = '') =>
      old && by.length <= old.length + 1 ? text.split(old).join(by) : unsure,
    ),
    contains: onText((part = '', text = '') => text.includes(part)),
    print: (...data) => (data.every((datum) => typeof datum === 'string') ? data.join('') : unsure),
    printf: onText((format = '', ...texts) =>
      /%[^sv]/.test(format) || format.split('%').length !== texts.length + 1
        ? unsure
        : format.replace(/%[sv]/g, () => texts.shift() ?? ''),
    ),
  }),
);
