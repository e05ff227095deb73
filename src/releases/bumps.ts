import type { Release } from '../catalog/releases';
import { closest, environmentWordsOf } from '../deploy/environments/closest';
import type { Location } from '../deploy/environments/location';
import { fileOf } from '../manifests/document';
import { groupBy, unique } from '../util/collections';
import type { Bump, Pin } from './pin';
import type { Pinned } from './pinned';

/** A pin in force, with what tells which installation it is for. */
interface PinEntry {
  readonly pin: Pin;
  /** Absent for an option, the config and the cluster. */
  readonly location?: Location;
  /** The name of the config's environment that holds it. */
  readonly section?: string;
}

const fileOfPin = ({ pin: { site } }: PinEntry): string => (site ? fileOf(site).path : '');

const placeOf = ({ location, section }: PinEntry): string => location?.unit ?? `\0${section ?? ''}`;

const environmentOf = ({ location, section }: PinEntry): string =>
  location ? environmentWordsOf(location).sort().join() : (section ?? '');

/** How to recognise one installation on both sides, the surest way first. */
const identities: readonly ((entry: PinEntry) => string)[] = [
  (entry) => `${placeOf(entry)}\0${fileOfPin(entry)}\0${entry.pin.way}`,
  placeOf,
  (entry) => `${entry.location?.directory ?? placeOf(entry)}\0${environmentOf(entry)}`,
];

/** The moves between releases from one revision to the next, however the pins are written on either side. */
export function bumpsOf(base: Pinned, head: Pinned): Bump[] {
  const earlier = groupBy(entriesOf(base), ({ pin }) => pin.operator);
  return [...groupBy(entriesOf(head), ({ pin }) => pin.operator)].flatMap(([operator, after]) => {
    const moves = pairsOf(earlier.get(operator) ?? [], after).flatMap(([{ pin: basePin }, { pin }]) => {
      // Under a fixed image tag, a new chart still moves the CRDs.
      const move =
        moveBetween(basePin.releases, pin.releases) ??
        moveBetween(basePin.crds?.releases ?? [], pin.crds?.releases ?? []);
      return move ? [{ operator, ...move, pin, basePin }] : [];
    });
    return Array.from(groupBy(moves, ({ from, to }) => `${from} ${to}`).values(), (same) => ({
      ...same[0],
      pins: unique(same.map(({ pin }) => pin)),
    }));
  });
}

function moveBetween(before: readonly Release[], after: readonly Release[]): Pick<Bump, 'from' | 'to'> | undefined {
  const [from, to] = [before.at(-1), after.at(-1)];
  // Narrowing a range may only write down what already runs.
  const narrows = after.every((release) => before.includes(release));
  return from && to && from !== to && !narrows ? { from, to } : undefined;
}

function entriesOf(pinned: Pinned): PinEntry[] {
  const { inForce, located, configured } = pinned;
  const locations = new Map(located.map(({ pin, location }) => [pin, location]));
  const sections = new Map(
    configured.environments.flatMap((section) => pinned.pinsIn(section).map((pin) => [pin, section.name] as const)),
  );
  return inForce.map((pin) => ({ pin, location: locations.get(pin), section: sections.get(pin) }));
}

function pairsOf(before: readonly PinEntry[], after: readonly PinEntry[]): [PinEntry, PinEntry][] {
  const pairs: [PinEntry, PinEntry][] = [];
  const paired = new Set<PinEntry>();
  const pair = (one: PinEntry, other: PinEntry) => {
    pairs.push([one, other]);
    paired.add(one).add(other);
  };
  /** One that did not move explains it, or else the first that fits. */
  const likeliest = (entry: PinEntry, candidates: readonly PinEntry[]) =>
    candidates.find(({ pin }) => pin.releases.join() === entry.pin.releases.join()) ?? candidates[0];

  for (const identify of identities) {
    const waiting = groupBy(before, identify);
    for (const entry of after.filter((each) => !paired.has(each))) {
      const match = likeliest(entry, waiting.get(identify(entry)) ?? []);
      if (match) pair(match, entry);
    }
  }

  // A pin that is new takes over from one that is gone, or from a general one for its own environment; and the reverse.
  const counterparts = (entry: PinEntry, others: readonly PinEntry[]) => {
    const open = others.filter(
      (other) => !paired.has(other) || (environmentOf(entry) !== '' && environmentOf(other) === ''),
    );
    const { location } = entry;
    const placed = open.flatMap((other) => (other.location ? [{ location: other.location, other }] : []));
    const near = location && closest(placed, location).map(({ other }) => other);
    return near ? [...near, ...open.filter((other) => !other.location && !other.section)] : open;
  };
  const found = after
    .filter((entry) => !paired.has(entry))
    .map((entry) => [likeliest(entry, counterparts(entry, before)), entry] as const);
  const lost = before
    .filter((entry) => !paired.has(entry))
    .map((entry) => [entry, likeliest(entry, counterparts(entry, after))] as const);
  for (const [one, other] of found) if (one) pair(one, other);
  for (const [one, other] of lost) if (other && !paired.has(one)) pair(one, other);
  return pairs;
}
