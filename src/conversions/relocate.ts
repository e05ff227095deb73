import { matchesOf } from '../secrets/parts';
import { groupBy } from '../util/collections';
import type { FieldSite } from '../manifests/document';
import { fieldName, isMapping, type Path, startsWith, Unknown, type Value, valueAt } from '../manifests/value';
import type { FieldMove } from './conversion';
import { Declined, type FieldEdit } from '../manifests/edit';
import { EditedValue } from './edited-value';
import { hasUnseenEntries } from './unseen';

export interface FieldHolder {
  readonly field: string;
  readonly sight: 'whole' | 'partial' | 'none';
}

interface Relocation {
  /** Where in the resource the value belongs now. */
  readonly place: Path;
  readonly edits: readonly FieldEdit[];
  /** The mappings that fields move out of, and the unknown values that may hide such a mapping. */
  readonly holders: readonly FieldHolder[];
}

/** Whether one of the two lies within the other. */
export const meets = (pattern: Path, path: Path): boolean =>
  pattern.every((step, index) => index >= path.length || step === '*' || step === path[index]);

const filled = (pattern: Path, path: Path): Path =>
  pattern.map((step, at) => (step === '*' ? (path[at] ?? step) : step));

function sightOf(value: Value | undefined, site: FieldSite, mayHideField: boolean): FieldHolder['sight'] {
  if (value instanceof Unknown) return 'none';
  return mayHideField && hasUnseenEntries(site) ? 'partial' : 'whole';
}

/**
 * Follows `moves` for the value at `site`, which belongs at `start` in a resource: all of it for a manifest or a merge
 * patch, one field for an operation of a JSON patch. Nothing need be written at `site`.
 */
export function relocate(site: FieldSite, start: Path, moves: readonly FieldMove[]): Relocation {
  const state = new EditedValue(site.document.value);
  const edits: FieldEdit[] = [];
  const holders: FieldHolder[] = [];
  let place = start;
  const siteOf = (path: Path): FieldSite => ({ ...site, path: [...site.path, ...path.slice(place.length)] });
  const valueOf = (path: Path) => valueAt(state.value, ...siteOf(path).path);
  const make = (edit: FieldEdit) => {
    edits.push(edit);
    state.apply(edit);
  };
  const respell = (move: FieldMove, path: Path) => {
    const old = valueOf(path);
    if (move.value && old instanceof Unknown)
      throw new Declined(`\`${fieldName(path)}\` needs a new spelling, but is only known at deploy time`);
    if (move.value && typeof old === 'string') make({ op: 'set', site: siteOf(path), value: move.value(old) });
  };

  for (const move of moves) {
    const { from, to } = move;
    if (!meets(from, place)) continue;
    if (place.length >= from.length) {
      if (!to) throw new Declined(`a patch writes \`${fieldName(place)}\`, which is gone`);
      if (place.length === from.length) respell(move, place);
      place = [...filled(to, place), ...place.slice(from.length)];
      continue;
    }
    const pattern = from.slice(place.length, -1);
    const onTheWay = [...pattern.keys(), pattern.length].flatMap((depth) =>
      matchesOf(valueOf(place), pattern.slice(0, depth)),
    );
    for (const match of onTheWay) {
      const path = [...place, ...match.path, ...from.slice(-1)];
      const isHolder = match.path.length === pattern.length && isMapping(match.value);
      const old = isHolder ? valueOf(path) : undefined;
      const mayHideIt = isHolder ? old === undefined : pattern[match.path.length] === '*';
      const holder = path.slice(0, -1);
      holders.push({ field: fieldName(holder), sight: sightOf(match.value, siteOf(holder), mayHideIt) });
      if (old === undefined) continue;
      if (!to) {
        if (!Object.keys(old ?? {}).length) make({ op: 'remove', site: siteOf(path) });
      } else {
        const destination = filled(to, path);
        if (!startsWith(destination, place)) throw new Declined(`a patch writes \`${fieldName(place)}\` as a whole`);
        if (valueOf(destination) != null && !startsWith(destination, path) && !startsWith(path, destination))
          throw new Declined(`both \`${fieldName(path)}\` and \`${fieldName(destination)}\` are set`);
        respell(move, path);
        if (destination.join() !== path.join()) make({ op: 'move', site: siteOf(path), to: siteOf(destination).path });
      }
    }
  }
  return { place, edits, holders };
}

/** Declines when a value that fields move within is unknown in every reading, and doubts when one may be incomplete. */
export function doubtsAbout(holders: readonly FieldHolder[]): string[] {
  return [...groupBy(holders, ({ field }) => field)].flatMap(([field, readings]) => {
    if (readings.every(({ sight }) => sight === 'none'))
      throw new Declined(`fields move within \`${field}\`, which is only known at deploy time`);
    const isPartial = readings.some(({ sight }) => sight === 'partial');
    return isPartial ? `A template adds to \`${field || 'it'}\`: check what it adds for fields that have moved.` : [];
  });
}
