import { isWithin, sharedFolders } from '../../tree/paths';
import { cached, groupBy, unique } from '../../util/collections';
import { mayMeet } from './compare';
import type { Environment } from './environment';
import type { Location } from './location';
import { isPlain, isStage, namesIn, type PathNames, stagesIn, wordsIn } from './names';

/** Something that is deployed somewhere: a pin, a CRD, a Secret. */
export interface Located {
  readonly location: Location;
  /** It is an example or a fixture, and says nothing about what is outside this folder. */
  readonly confinedTo?: string;
}

/**
 * The candidates that are closest to a location. The evidence, strongest first: being applied together, a shared cluster,
 * a shared root, and like paths. One that is certainly elsewhere is left out even if none remains.
 */
export function closest<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  if (!candidates.length) return candidates;
  // Most names have one candidate, which needs no index.
  if (candidates.length === 1 && !candidates[0]?.confinedTo) return reachable(candidates, here);
  const { open, confined } = indexOf(candidates);
  const inFolder = keeping(confined, ({ confinedTo = '' }) => isWithin(here.directory, confinedTo));
  // Each folder under `examples` is a world of its own, if it has a candidate.
  const inExample = keeping(
    inFolder,
    ({ location, confinedTo = '' }) =>
      sharedFolders(`${location.directory}/`, `${here.directory}/`) > confinedTo.split('/').length,
  );
  const visible = [inExample, inFolder].find(({ length }) => length) ?? open;
  const { byUnit, byCluster, byRoot } = indexOf(visible);
  const tied = [byUnit.get(here.unit), here.cluster === undefined ? undefined : byCluster.get(here.cluster)];
  for (const group of [...tied, here.root === undefined ? undefined : byRoot.get(here.root)]) {
    const near = group && reachable(group, here);
    if (near?.length) return mostAlike(near, here);
  }
  return mostAlike(reachable(visible, here), here);
}

interface Index<T> {
  readonly open: readonly T[];
  readonly confined: readonly T[];
  readonly byUnit: ReadonlyMap<string, readonly T[]>;
  readonly byCluster: ReadonlyMap<string | undefined, readonly T[]>;
  readonly byRoot: ReadonlyMap<string | undefined, readonly T[]>;
}

// Thousands of locations ask about the same candidates.
const indexes = new WeakMap<readonly Located[], Index<Located>>();

const indexOf = <T extends Located>(candidates: readonly T[]) =>
  cached(indexes, candidates, () => ({
    open: keeping(candidates, ({ confinedTo }) => !confinedTo),
    confined: candidates.filter(({ confinedTo }) => confinedTo),
    byUnit: groupBy(candidates, ({ location }) => location.unit),
    byCluster: groupBy(candidates, ({ location }) => location.cluster),
    byRoot: groupBy(candidates, ({ location }) => location.root),
  })) as Index<T>;

const none: readonly never[] = [];
const subsets = new WeakMap<readonly unknown[], Map<string, readonly unknown[]>>();

/** The same array for the same positions, so that what is known about it is found again. */
function subsetOf<T>(items: readonly T[], positions: readonly number[]): readonly T[] {
  if (positions.length === items.length) return items;
  if (!positions.length) return none;
  const known = cached(subsets, items, () => new Map<string, readonly unknown[]>());
  return cached(known, positions.join(), () => positions.map((index) => items[index])) as readonly T[];
}

function keeping<T>(items: readonly T[], test: (item: T, index: number) => boolean): readonly T[] {
  const positions: number[] = [];
  items.forEach((item, index) => test(item, index) && positions.push(index));
  return subsetOf(items, positions);
}

const reachableFrom = new WeakMap<readonly Located[], Map<Environment, readonly Located[]>>();

/** The candidates that may share a cluster with a location. */
export function reachable<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  const find = () => keeping(narrowedByFolder(candidates, here), ({ location }) => mayMeet(location, here));
  if (candidates.length < fleetSize) return find();
  const known = cached(reachableFrom, candidates, () => new Map<Environment, readonly Located[]>());
  return cached(known, here.environment, find) as readonly T[];
}

const fleetSize = 32;
const folderIndexes = new WeakMap<readonly Located[], Map<string, Map<string | undefined, number[]>>>();

/** In a fleet nearly all candidates are in another folder of `clusters/` or the like. This spares a look at each. */
function narrowedByFolder<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  const [folder, ...others] = namesOf(here).folders;
  if (!folder || candidates.length < fleetSize) return candidates;
  const { list } = folder;
  const namesUnder = (folders: PathNames['folders']) =>
    folders.filter((each) => each.list === list).map(({ name }) => name);
  const lists = cached(folderIndexes, candidates, () => new Map<string, Map<string | undefined, number[]>>());
  const positions = cached(lists, list, () =>
    positionsBy(candidates, ({ location }) => {
      const own = namesUnder(namesOf(location).folders);
      return own.length ? namesOf(location).folders.map(({ name }) => name) : [undefined];
    }),
  );
  const named = [undefined, folder.name, ...others.map(({ name }) => name)].flatMap(
    (name) => positions.get(name) ?? [],
  );
  const found = here.cluster === undefined ? named : [...named, ...(clustersIn(candidates).get(here.cluster) ?? [])];
  return subsetOf(
    candidates,
    unique(found).sort((a, b) => a - b),
  );
}

const clusterIndexes = new WeakMap<readonly Located[], Map<string | undefined, number[]>>();

const clustersIn = (candidates: readonly Located[]) =>
  cached(clusterIndexes, candidates, () => positionsBy(candidates, ({ location }) => [location.cluster]));

/** For each key, the positions of the items that have it. */
function positionsBy<T, K>(items: readonly T[], keysOf: (item: T) => readonly K[]): Map<K, number[]> {
  const positions = new Map<K, number[]>();
  items.forEach((item, index) => {
    for (const key of new Set(keysOf(item))) cached(positions, key, () => []).push(index);
  });
  return positions;
}

const names = new WeakMap<readonly string[], PathNames>();

const joinNames = (all: readonly PathNames[]): PathNames =>
  all.reduce(
    (a, b) => ({
      stages: a.stages.concat(b.stages),
      folders: a.folders.concat(b.folders),
      words: a.words.concat(b.words),
    }),
    { stages: [], folders: [], words: [] },
  );

const namesInAll = (paths: readonly string[]): PathNames => cached(names, paths, () => joinNames(paths.map(namesIn)));

const namesOf = ({ paths }: Location): PathNames => namesInAll(paths);

/** The words that mark a location as one environment's. */
export const environmentWordsOf = (location: Location): string[] =>
  unique([
    ...[...location.paths, ...location.hints]
      .flatMap((path) => path.split('/'))
      .flatMap((part) => (stagesIn(part).length ? wordsIn(part) : [])),
    ...namesOf(location).folders.flatMap(({ name }) => wordsIn(name)),
  ]);

const markIndexes = new WeakMap<readonly Located[], ReadonlyMap<string, readonly number[]>>();

/** For each word that sets candidates apart, the positions of those that have it. */
const marksAmong = (candidates: readonly Located[]) =>
  cached(markIndexes, candidates, () => {
    const forks = forksAmong(candidates.map(({ location }) => location));
    return positionsBy(candidates, ({ location }) => [...environmentWordsOf(location), ...forks(location)]);
  });

/** A stage says more than any other word, and most where a whole folder or file is named after it. */
function weightOf(word: string, namedAfter: readonly string[]): number {
  if (namedAfter.includes(word)) return 4;
  return isStage(word) ? 2 : 1;
}

function mostAlike<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  if (candidates.length < 2) return candidates;
  const marks = marksAmong(candidates);
  const { stages, words } = namesOf(here);
  for (const paths of [here.paths, here.hints]) {
    const scores = new Map<number, number>();
    let best = 0;
    for (const word of new Set(namesInAll(paths).words.filter((each) => marks.has(each)))) {
      const weight = weightOf(word, stages);
      for (const index of marks.get(word) ?? []) {
        const score = (scores.get(index) ?? 0) + weight;
        scores.set(index, score);
        best = Math.max(best, score);
      }
    }
    const alike = best ? keeping(candidates, (_, index) => scores.get(index) === best) : candidates;
    if (alike !== candidates) return alike;
  }
  if (!words.some(isStage)) return candidates;
  // What is meant for one stage does not govern another that has a general candidate.
  const forOthers = new Set(
    [...marks].flatMap(([mark, holders]) => (isStage(mark) && !words.includes(mark) ? holders : [])),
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
