import Range from 'semver/classes/range';
import validRange from 'semver/ranges/valid';
import { compareReleases, parseRelease, type Release } from '../../catalog/releases';
import { unique } from '../../util/collections';
import type { Program } from './programs';

export interface Resolved {
  /** Oldest first. None when the text names no release that can be told. */
  readonly releases: readonly Release[];
  /** Set when a recorded chart version stands in for one that is not recorded. */
  readonly standIn?: string;
}

const none: Resolved = { releases: [] };

/** Longer text cannot be a version, and is not given to the range parser. */
const longestVersion = 128;

/** The version in a tag such as `v1.2.3-ubi@sha256:…`. A suffix names a flavour unless it is a pre-release's. */
export function versionInTag(tag: string): string | undefined {
  const [, core, suffix = ''] =
    /^[=v]{0,2}(\d+\.\d+\.\d+)(-(?:alpha|beta|rc)[.\d]*)?(?:[-+_@].*)?$/i.exec(tag.trim()) ?? [];
  return core && (parseRelease(core + suffix) ?? parseRelease(core));
}

/** Helm and Flux join constraints with commas too. */
function rangeIn(text: string): Range | undefined {
  const written = text.length <= longestVersion && validRange(text.replaceAll(',', ' ').replaceAll('=>', '>='));
  return written ? new Range(written) : undefined;
}

export const admits = (range: string, version: string): boolean => rangeIn(range)?.test(version) ?? false;

export const inOrder = (releases: readonly Release[]): Release[] => unique(releases).sort(compareReleases);

/** The releases that a tag, or a range over the program's own versions, stands for. */
export function releasesOf(program: Program, text: string): Resolved {
  const exact = text.includes(' ') ? undefined : versionInTag(text);
  if (exact) return { releases: [exact] };
  const range = rangeIn(text);
  if (!range) return none;
  const admitted = program.catalog().releases.filter((release) => range.test(release));
  const lowest = admitted.length ? undefined : lowestIn(range);
  return { releases: lowest ? [lowest] : admitted };
}

/** The releases that a version, or a range of versions, of the program's chart installs. */
export function releasesOfChart(program: Program, text: string): Resolved {
  const { charts } = program.catalog();
  const written = text.trim().replace(/^[=v]{1,2}|@sha256:.*$/g, '');
  const recorded = Object.hasOwn(charts, written) ? charts[written] : undefined;
  if (recorded) return { releases: [recorded] };
  const exact = written.includes(' ') ? undefined : versionInTag(written);
  const range = exact ? undefined : rangeIn(text);
  const admitted = Object.entries(charts).filter(([version]) => version === exact || range?.test(version));
  if (admitted.length) return { releases: inOrder(admitted.map(([, release]) => release)) };

  const version = exact ?? (range && lowestIn(range));
  const earlier =
    version &&
    inOrder(Object.keys(charts).filter((each) => parseRelease(each) && compareReleases(each, version) < 0)).at(-1);
  if (!version || !earlier) return none;
  if (program.distribution.chart?.versionIsRelease) return { releases: [version] };
  return { releases: [charts[earlier] ?? []].flat(), standIn: earlier };
}

/** What stands for a range that admits nothing recorded, as one past the catalog does. */
function lowestIn(range: Range): Release | undefined {
  const bounds = range.set.flat().flatMap(({ operator, semver }) => {
    if (operator === '>') return `${semver.major}.${semver.minor}.${semver.patch + 1}`;
    return operator === '>=' ? `${semver.major}.${semver.minor}.${semver.patch}` : [];
  });
  return inOrder(bounds.filter((bound) => range.test(bound)))[0];
}
