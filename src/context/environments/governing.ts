import { cached, unique } from '../../collections';
import { isWithin } from '../../tree/paths';
import type { Location } from './location';
import { environmentFoldersIn, isPlain, isStage, stageNamed, stagesIn, wordsIn } from './names';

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
  const confined = candidates.filter(({ confinedTo }) => confinedTo && isWithin(here.directory, confinedTo));
  const visible = confined.length ? confined : candidates.filter(({ confinedTo }) => !confinedTo);
  const sharing = (key: 'unit' | 'cluster') =>
    visible.filter(({ location }) => here[key] !== undefined && location[key] === here[key]);
  for (const key of ['unit', 'cluster'] as const) {
    const tied = sharing(key);
    if (tied.length) return mostAlike(tied, here);
  }
  const reachable = visible.filter(({ location }) => !goesElsewhere(location, here));
  const sameRoot = reachable.filter(({ location }) => here.root !== undefined && location.root === here.root);
  const possible = (among: readonly T[]) => among.filter(({ location }) => !isNamedOtherwise(location, here));
  const near = possible(sameRoot);
  return mostAlike(near.length ? near : possible(reachable), here);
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

const environmentWords = new WeakMap<Location, readonly string[]>();

function mostAlike<T extends Located>(candidates: readonly T[], here: Location): readonly T[] {
  if (candidates.length < 2) return candidates;
  const forks = forksAmong(candidates.map(({ location }) => location));
  const marks = candidates.map(({ location }) => [
    ...cached(environmentWords, location, environmentWordsOf),
    ...forks(location),
  ]);
  const { stages, words, hinted } = namesOf(here);
  for (const known of [words, hinted]) {
    const weight = (mark: string) => (known.has(mark) ? (stages.has(mark) ? 4 : isStage(mark) ? 2 : 1) : 0);
    const scores = marks.map((own) => unique(own).reduce((sum, mark) => sum + weight(mark), 0));
    const best = scores.reduce((a, b) => Math.max(a, b));
    if (scores.some((score) => score < best)) return candidates.filter((_, index) => scores[index] === best);
  }
  // What is meant for one stage does not govern another that has a general candidate.
  const general = candidates.filter((_, index) => !marks[index]?.some((mark) => isStage(mark) && !words.has(mark)));
  return general.length && [...words].some(isStage) ? general : candidates;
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
