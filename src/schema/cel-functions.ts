import type { Environment } from '@marcbachmann/cel-js';
import { RE2JS } from 're2js';
import { cached } from '../util/collections';

const patterns = new Map<string, RE2JS>();
const compiled = (pattern: string): RE2JS => cached(patterns, pattern, () => RE2JS.compile(pattern));

/** cel-js would run `matches` with JavaScript's patterns, which differ from Go's and can take exponential time. */
const goMatches = (text: string, pattern: string): boolean => compiled(pattern).test(text);

function find(text: string, pattern: string): string {
  const matcher = compiled(pattern).matcher(text);
  return (matcher.find() && matcher.group()) || '';
}

function replace(text: string, old: string, replacement: string): string {
  if (text.length * replacement.length > 1e8) throw new RangeError('The result may be too long.');
  return text.replaceAll(old, () => replacement);
}

type Ordered = bigint | number | string;

/** The commonly used part of what Kubernetes adds to CEL. A rule that needs more is reported as not checked. */
export const addKubernetesFunctions = (environment: Environment): Environment =>
  environment
    .registerFunction('string.goMatches(string): bool', goMatches)
    .registerFunction('goMatches(string, string): bool', goMatches)
    .registerFunction('string.find(string): string', find)
    .registerFunction('string.replace(string, string): string', replace)
    .registerFunction('list.isSorted(): bool', (items: Ordered[]) =>
      items.every((item, index) => (items[index - 1] ?? item) <= item),
    )
    .registerFunction('list.min(): dyn', (items: Ordered[]) =>
      items.reduce((least, item) => (item < least ? item : least)),
    )
    .registerFunction('list.max(): dyn', (items: Ordered[]) =>
      items.reduce((most, item) => (item > most ? item : most)),
    )
    .registerFunction('list<int>.sum(): int', (items: bigint[]) => items.reduce((sum, item) => sum + item, 0n));
