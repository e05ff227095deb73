import type { KindDefinition, Schema, VersionDefinition } from '../schema/definition';
import type { Release } from './releases';

/**
 * Facts by the releases in which they hold. A key is a list of spans such as `0.7.3 0.8.2..0.9.0 1.0.0..`, over the
 * recorded releases in their order; an open end reaches the newest.
 */
export type Timeline<Facts> = Readonly<Record<string, Facts>>;

type CrdFacts = Pick<KindDefinition, 'plural' | 'namespaced'>;

export const versionFlags = [
  'served',
  'storage',
  'deprecated',
  'hasStatusSubresource',
  'keepsUnknownFields',
  'fromController',
] as const satisfies (keyof VersionDefinition)[];

/** The file of one kind. */
export interface HistoryFile {
  readonly crd: Timeline<CrdFacts>;
  /** By API version, the flags that are on. */
  readonly versions: Readonly<Record<string, Timeline<readonly (typeof versionFlags)[number][]>>>;
  /**
   * By API version and path, a field's schema without its children. `$` is the object, `[]` a list item and `.*` a map
   * value. A field comes after its parent.
   */
  readonly fields: Readonly<Record<string, Readonly<Record<string, Timeline<Schema>>>>>;
}

/** `releases.json`. */
export interface ReleasesFile {
  /** Oldest first. */
  readonly releases: readonly Release[];
  /** Chart version, without `v`, to the release that it installs. */
  readonly charts: Readonly<Record<string, Release>>;
  /** The kinds that have a history, by API group. */
  readonly kinds: Readonly<Record<string, readonly string[]>>;
}

export const rootStep = '$';
export const itemStep = '[]';
export const valueStep = '*';

export const historyFileName = (group: string, kind: string): string => `${kind}.${group}.json`;

/** For each release, 1 when the spans hold it. */
export function readSpans(spans: string, releases: readonly Release[]): Uint8Array {
  const held = new Uint8Array(releases.length);
  for (const span of spans.split(' ')) {
    const [first = '', last = first] = span.split('..');
    held.fill(1, releases.indexOf(first), last ? releases.indexOf(last) + 1 : undefined);
  }
  return held;
}

export function writeSpans(held: ReadonlySet<Release | undefined>, releases: readonly Release[]): string {
  const spans: string[] = [];
  let first: Release | undefined;
  for (const [index, release] of releases.entries()) {
    if (!held.has(release)) continue;
    first ??= release;
    if (held.has(releases[index + 1])) continue;
    const last = index === releases.length - 1 ? '' : release;
    spans.push(first === last ? first : `${first}..${last}`);
    first = undefined;
  }
  return spans.join(' ');
}
