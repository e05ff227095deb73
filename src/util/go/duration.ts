const secondsIn: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const term = /(\d+(?:\.\d*)?|\.\d+)(ns|[uµμ]s|ms|s|m|h)/g;
const duration = new RegExp(`^[+-]?(?:0|(?:${term.source})+)$`);

/** Go counts nanoseconds in 64 bits, which last 292 years. */
const mostSeconds = 2 ** 63 / 1e9;

/** Whether Go's `time.ParseDuration` reads it. */
export const isDuration = (text: string): boolean =>
  text.length < 8 ? duration.test(text) : secondsOf(text) !== undefined;

export function secondsOf(text: string): number | undefined {
  if (!duration.test(text)) return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of text.matchAll(term)) total += Number(amount) * (secondsIn[unit] ?? 0);
  if (total > mostSeconds) return undefined;
  return text.startsWith('-') ? -total : total;
}

/** `2d` or `1w`, which Go does not read, as the same time in hours. */
export function inHours(text: string): string | undefined {
  const [, amount, unit] = /^(\d{1,6})([dw])$/.exec(text) ?? [];
  return unit && `${Number(amount) * (unit === 'w' ? 168 : 24)}h`;
}
