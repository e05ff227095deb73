import Range from 'semver/classes/range';
import compare from 'semver/functions/compare';
import valid from 'semver/functions/valid';
import type { Certainty } from '../util/certainty';
import { cached, unique } from '../util/collections';

/** An operator's own version, without `v`. */
export type Release = string;

/** The release that a tag or an option names, if it names exactly one. */
export const parseRelease = (text: string): Release | undefined => valid(text.trim()) ?? undefined;

export const compareReleases = (a: Release, b: Release): number => compare(a, b);

/** "0.17.0", or "0.17.0 to 0.18.2". */
export const spanOf = (releases: readonly Release[]): string => unique([releases[0], releases.at(-1)]).join(' to ');

const ranges = new Map<string, (release: Release) => boolean>();

/** `range` is a semver range such as `>=0.3.4 <0.5.0`. Answers are kept, since rules ask per resource. */
export function isIn(release: Release, range: string): boolean {
  return cached(ranges, range, () => {
    const parsed = new Range(range, { includePrerelease: true });
    const answers = new Map<Release, boolean>();
    return (asked) => cached(answers, asked, () => parsed.test(asked));
  })(release);
}

const certainties = new WeakMap<readonly Release[], Map<string, Certainty>>();

/** Whether all, some or none of the candidate releases are in `range`. */
export function holds(candidates: readonly Release[], range: string): Certainty {
  return cached(
    cached(certainties, candidates, () => new Map<string, Certainty>()),
    range,
    () => {
      const inside = candidates.filter((release) => isIn(release, range)).length;
      return inside === candidates.length ? 'always' : inside ? 'sometimes' : 'never';
    },
  );
}
