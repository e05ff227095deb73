import type { FieldSite } from '../manifests/document';
import { startsWith } from '../manifests/kustomize/item';
import { fieldName, isMapping, isOpen, type Path, Unknown, type Value, valueAt } from '../manifests/value';
import { matchesOf } from '../rules/secrets/describe';
import type { Move } from './conversion';
import { Declined, type FieldEdit } from './edit';
import { EditedValue } from './edited-value';

export interface Relocation {
  /** Where in the resource the value belongs now. */
  readonly place: Path;
  readonly edits: readonly FieldEdit[];
  readonly doubts: readonly string[];
}

/** Whether one of the two lies within the other. */
export const meets = (pattern: Path, path: Path): boolean =>
  pattern.every((step, index) => index >= path.length || step === '*' || step === path[index]);

const filled = (pattern: Path, path: Path): Path =>
  pattern.map((step, at) => (step === '*' ? (path[at] ?? step) : step));

/**
 * Follows `moves` for the value at `site`, which belongs at `start` in a resource: all of it for a manifest or a merge
 * patch, one field for an operation of a JSON patch. Nothing need be written at `site`.
 */
export function relocate(site: FieldSite, start: Path, moves: readonly Move[]): Relocation {
  const state = new EditedValue(site.document.value);
  const edits: FieldEdit[] = [];
  const doubts: string[] = [];
  let place = start;
  const siteOf = (path: Path): FieldSite => ({ ...site, path: [...site.path, ...path.slice(place.length)] });
  const valueOf = (path: Path) => valueAt(state.value, ...siteOf(path).path);
  const make = (edit: FieldEdit) => {
    edits.push(edit);
    state.apply(edit);
  };
  const respell = (move: Move, path: Path) => {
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
    for (const holder of holdersOf(valueOf(place), from.slice(place.length, -1), place)) {
      const path = [...holder, ...from.slice(-1)];
      const old = valueOf(path);
      if (old === undefined) {
        if (isOpen(valueOf(holder)))
          doubts.push(`A template adds to \`${fieldName(holder)}\`: check it for fields that have moved.`);
      } else if (!to) {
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
  return { place, edits, doubts };
}

/** The paths of the mappings that `pattern` matches in `value`, which stands at `place`. */
function holdersOf(value: Value | undefined, pattern: Path, place: Path): Path[] {
  for (let depth = 0; depth <= pattern.length; depth++) {
    const hidden = matchesOf(value, pattern.slice(0, depth)).find((match) => match.value instanceof Unknown);
    if (hidden)
      throw new Declined(`fields move within \`${fieldName([...place, ...hidden.path])}\`, which is filled in later`);
  }
  return matchesOf(value, pattern).flatMap((match) => (isMapping(match.value) ? [[...place, ...match.path]] : []));
}
