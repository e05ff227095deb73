import { cached, groupBy, unique } from '../../collections';
import { isWithin } from '../../tree/paths';
import type { Location } from './location';
import { environmentFoldersIn, isPlain, isStage, mayNameEnvironment, stageNamed, stagesIn, wordsIn } from './names';

/** Something that is installed somewhere, and governs what is deployed there. */
export interface Located {
  readonly location: Location;
  /** It is an example or a fixture, and says nothing about what is outside this folder. */
  readonly confinedTo?: string;
}

/**
 * The candidates that may govern a location. The evidence, strongest first: being applied together, a shared cluster,
 * a shared root, and like paths. One that is certainly elsewhere is left out even if none remains.
 */
export function governing<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  if (!candidates.length) return candidates;
  const { open, confined } = indexOf(candidates);
  const inFolder = confined.filter(({ confinedTo = '' }) => isWithin(here.directory, confinedTo));
  const visible = inFolder.length ? inFolder : open;
  const { byUnit, byCluster, byRoot } = indexOf(visible);
  const tied = byUnit.get(here.unit) ?? (here.cluster === undefined ? undefined : byCluster.get(here.cluster));
  if (tied) return mostAlike(tied, here);
  const near = here.root === undefined ? [] : possibleAmong(byRoot.get(here.root) ?? [], here);
  return mostAlike(near.length ? near : possibleAmong(visible, here), here);
}

interface Index<T> {
  readonly open: readonly T[];
  readonly confined: readonly T[];
  readonly byUnit: ReadonlyMap<string, readonly T[]>;
  readonly byCluster: ReadonlyMap<string | undefined, readonly T[]>;
  readonly byRoot: ReadonlyMap<string | undefined, readonly T[]>;
}

// Thousands of locations ask about the same candidates, so a list that loses nothing stays the same list.
const indexes = new WeakMap<readonly Located[], Index<Located>>();

const indexOf = <T extends Located>(candidates: readonly T[]) =>
  cached(indexes, candidates, () => ({
    open: keeping(candidates, ({ confinedTo }) => !confinedTo),
    confined: candidates.filter(({ confinedTo }) => confinedTo),
    byUnit: groupBy(candidates, ({ location }) => location.unit),
    byCluster: groupBy(candidates, ({ location }) => location.cluster),
    byRoot: groupBy(candidates, ({ location }) => location.root),
  })) as Index<T>;

function keeping<T>(items: readonly T[], test: (item: T, index: number) => boolean): readonly T[] {
  const kept = items.filter(test);
  return kept.length === items.length ? items : kept;
}

function possibleAmong<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  const mayDiffer = here.route.length > 0 || here.paths.some(mayNameEnvironment);
  return mayDiffer
    ? keeping(candidates, ({ location }) => !goesElsewhere(location, here) && !isNamedOtherwise(location, here))
    : candidates;
}

function goesElsewhere(a: Location, b: Location): boolean {
  const [one, other] = [a.destination, b.destination];
  if (one?.address && other?.address) return one.by === other.by && one.address !== other.address;
  return (
    a.root === b.root &&
    a.route.length > 0 &&
    b.route.length > 0 &&
    Boolean(one ? one.address && !other : other?.address)
  );
}

interface Names {
  /** Stages that a whole folder or file is named after. */
  readonly stages: ReadonlySet<string>;
  readonly folders: readonly { list: string; name: string }[];
  /** The words and whole segments of its paths, and of its hints. */
  readonly words: ReadonlySet<string>;
  readonly hinted: ReadonlySet<string>;
}

const names = new WeakMap<Location, Names>();

const namesOf = (location: Location): Names =>
  cached(names, location, ({ paths, hints }) => {
    const segmentsIn = (path: string) => path.split('/');
    const wordsOf = (texts: readonly string[]) => new Set([...texts.flatMap(wordsIn), ...texts.flatMap(segmentsIn)]);
    return {
      stages: new Set(paths.flatMap(segmentsIn).flatMap((segment) => stageNamed(segment) ?? [])),
      folders: paths.flatMap(environmentFoldersIn),
      words: wordsOf(paths),
      hinted: wordsOf(hints),
    };
  });

function isNamedOtherwise(a: Location, b: Location): boolean {
  const one = namesOf(a);
  if (!one.stages.size && !one.folders.length) return false;
  const other = namesOf(b);
  const shares = (from: Names, to: Names) => [...from.stages].some((stage) => to.words.has(stage));
  if (one.stages.size && other.stages.size && !shares(one, other) && !shares(other, one)) return true;
  return one.folders.some(({ list }) => {
    const [these, those] = [one, other].map(({ folders }) => folders.filter((folder) => folder.list === list));
    return those?.length && !those.some(({ name }) => these?.some((folder) => folder.name === name));
  });
}

/** The words that mark a location as one environment's. */
export const environmentWordsOf = ({ paths, hints }: Location): string[] =>
  unique([
    ...[...paths, ...hints]
      .flatMap((path) => path.split('/'))
      .flatMap((part) => (stagesIn(part).length ? wordsIn(part) : [])),
    ...paths.flatMap(environmentFoldersIn).flatMap(({ name }) => wordsIn(name)),
  ]);

const markIndexes = new WeakMap<readonly Located[], ReadonlyMap<string, readonly number[]>>();

/** For each word that sets candidates apart, the positions of those that have it. */
const marksAmong = (candidates: readonly Located[]) =>
  cached(markIndexes, candidates, () => {
    const forks = forksAmong(candidates.map(({ location }) => location));
    const holders = new Map<string, number[]>();
    candidates.forEach(({ location }, index) => {
      for (const mark of unique([...environmentWordsOf(location), ...forks(location)]))
        cached(holders, mark, () => []).push(index);
    });
    return holders;
  });

function mostAlike<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  if (candidates.length < 2) return candidates;
  const marks = marksAmong(candidates);
  const { stages, words, hinted } = namesOf(here);
  for (const known of [words, hinted]) {
    const scores = new Map<number, number>();
    for (const word of known) {
      const weight = stages.has(word) ? 4 : isStage(word) ? 2 : 1;
      for (const index of marks.get(word) ?? []) scores.set(index, (scores.get(index) ?? 0) + weight);
    }
    const best = [...scores.values()].reduce((a, b) => Math.max(a, b), 0);
    const closest = best ? keeping(candidates, (_, index) => scores.get(index) === best) : candidates;
    if (closest !== candidates) return closest;
  }
  if (![...words].some(isStage)) return candidates;
  // What is meant for one stage does not govern another that has a general candidate.
  const forOthers = new Set(
    [...marks].flatMap(([mark, holders]) => (isStage(mark) && !words.has(mark) ? holders : [])),
  );
  return forOthers.size < candidates.length ? keeping(candidates, (_, index) => !forOthers.has(index)) : candidates;
}

/** For each location, the folders at which its paths part from the others': `eu` in `regions/eu` beside `regions/us`. */
function forksAmong(locations: readonly Location[]): (location: Location) => string[] {
  const stepsOf = ({ paths }: Location) =>
    paths.flatMap((path) =>
      path.split('/').map((segment, index, all) => ({ parent: all.slice(0, index).join('/'), segment })),
    );
  const children = new Map<string, Set<string>>();
  for (const { parent, segment } of locations.flatMap(stepsOf)) cached(children, parent, () => new Set()).add(segment);
  return (location) =>
    stepsOf(location)
      .filter(({ parent, segment }) => (children.get(parent)?.size ?? 0) > 1 && !isPlain(segment))
      .map(({ segment }) => segment.replace(/\.\w+$/, ''));
}
