import { compareReleases, isIn, type Release } from '../../catalog/releases';
import type { Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Change } from '../../secrets/change';
import { type Bridge, type Move, type Pitfall, type ReleaseNote, releaseNotesOf } from './notes';

/** The moves that a change makes, each with the resources that it concerns. */
export const movesIn = ({ bumps, head, kept }: Change): Move[] =>
  bumps.map(({ operator, from, to, pins }) => {
    // Environments that ran the new release already do not move.
    const settled = new Set(
      kept.flatMap(({ before, after }) => (before.installation.releases.includes(from) ? [] : after)),
    );
    const resources = head
      .resourcesOf(operator.id)
      .filter((resource) => resource.isInUse && !settled.has(resource) && resource.installation.releases.includes(to));
    return { operator, from, to, pins, resources, snapshot: head };
  });

export const isDowngrade = ({ from, to }: Pick<Move, 'from' | 'to'>): boolean => compareReleases(to, from) < 0;

/** Whether a release has `goal` still ahead of it, in the direction of the move. */
export const isShortOf = (release: Release, goal: Release, move: Pick<Move, 'from' | 'to'>): boolean =>
  isDowngrade(move) ? compareReleases(release, goal) > 0 : compareReleases(release, goal) < 0;

/** The bridges that a move passes over, in the order that it meets them. */
export function bridgesSkipped(move: Move): Bridge[] {
  const [low, high] = isDowngrade(move) ? [move.to, move.from] : [move.from, move.to];
  const skipped = (releaseNotesOf(move.operator).bridges ?? []).filter(
    (bridge) => isIn(low, `<${bridge.first}`) && isIn(high, `>${bridge.last}`) && !isStillServed(bridge, move),
  );
  return isDowngrade(move) ? skipped.reverse() : skipped;
}

/** Chart values can keep the older version served past the bridge. */
const isStillServed = ({ older }: Bridge, move: Move): boolean =>
  !isDowngrade(move) &&
  move.resources.length > 0 &&
  move.resources.every(({ installation }) =>
    Object.entries(installation.served ?? {}).some(
      ([apiVersion, served]) => served && apiVersion.endsWith(`/${older}`),
    ),
  );

export const pathOf = (move: Move): Release[] => [move.from, ...bridgesSkipped(move).map(({ last }) => last), move.to];

export const pitfallOf = ({ operator, from, to }: Pick<Move, 'operator' | 'from' | 'to'>): Pitfall | undefined =>
  releaseNotesOf(operator).pitfalls?.find((each) => isIn(to, each.releases) && isIn(from, each.from ?? '*'));

/** A release note that a move runs into. */
interface Encounter {
  readonly note: ReleaseNote;
  readonly text: string;
  readonly entering: boolean;
  readonly affected: readonly { readonly resource: Resource; readonly path: Path }[];
}

/** With no resources to look at, nothing can rule a note out, so all of them are kept. */
export function encountersOf(move: Move): Encounter[] {
  return (releaseNotesOf(move.operator).notes ?? []).flatMap((note) => {
    const { releases } = note;
    const entering = !releases || isIn(move.to, releases);
    if (releases && entering === isIn(move.from, releases)) return [];
    const text = entering ? note.text : note.leaving;
    if (!text || note.applies?.(move) === false) return [];
    const affected = move.resources.flatMap((resource) => {
      const path = resource.document.form === 'embedded' ? undefined : note.affects?.(resource, move);
      return path ? { resource, path } : [];
    });
    return note.affects && move.resources.length && !affected.length ? [] : { note, text, entering, affected };
  });
}
