import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar } from 'yaml';
import { fieldName, type Path, startsWith } from '../../manifests/value';
import { Declined, type FieldEdit } from '../../manifests/edit';
import { occurrencesOf } from '../../conversions/edited-value';
import type { Draft, DraftEntry, DraftReach } from './draft';
import { entryText, put, remove } from './entries';
import { inStyleOf } from './spelling';
import type { Splice } from './splice';

/** The splices for one edit, whose paths start at the root of the draft. */
export function splicesFor(draft: Draft, edit: FieldEdit): Splice[] {
  const { path } = edit.site;
  const reach = draft.reach(path);
  const { entry, rest } = reach;
  if (edit.op === 'set')
    return !rest.length && isDeepStrictEqual(draft.valueOf(entry.node), edit.value) ? [] : put(draft, reach, edit);
  if (rest.length) throw new Declined(`\`${fieldName(path)}\` is not written there, but merged or filled in`);
  switch (edit.op) {
    case 'remove':
      return remove(draft, reach);
    case 'quote':
      return quote(draft, entry);
    case 'replace':
      return replace(draft, entry, edit);
    case 'copy':
      return put(draft, vacant(draft, edit.to), { entry });
    case 'move':
      return move(draft, reach, path, edit.to);
  }
}

function vacant(draft: Draft, path: Path): DraftReach {
  const reach = draft.reach(path);
  if (!reach.rest.length && draft.valueOf(reach.entry.node) !== null)
    throw new Declined(`\`${fieldName(path)}\` is already set`);
  return reach;
}

function move(draft: Draft, source: DraftReach, from: Path, to: Path): Splice[] {
  const { entry } = source;
  const { key, parent } = entry;
  if (startsWith(from, to)) return put(draft, draft.reach(to), { entry });
  const destination = startsWith(to, from) ? undefined : vacant(draft, to);
  const end = draft.endOf(entry);

  const neighbour = destination && lastOfPrevious(draft, entry, destination);
  if (neighbour && draft.startsLine(entry.start)) {
    // It only has to be indented, so it stays under whatever comment or template condition it has.
    const text = ' '.repeat(draft.column(neighbour.start)) + entryText(draft, neighbour, destination.rest, { entry });
    return [{ start: draft.lineStart(entry.start), end: draft.lineEnd(end), text }];
  }
  if (destination && !(key && destination.rest.length && draft.resolved(destination.entry.node) === parent)) {
    const places = [entry.start, destination.entry.start];
    draft.requireNoLogic(Math.min(...places), Math.max(...places));
    return [...remove(draft, source), ...put(draft, destination, { entry })];
  }
  const path = to.slice(from.length - 1);
  const [name] = path;
  if (key && name !== undefined && path.length === 1)
    return [{ start: key.range[0], end: key.range[1], text: inStyleOf(draft, key, name, Boolean(parent?.flow)) }];
  const text = entryText(draft, entry, path, { entry });
  return [{ start: entry.start, end: parent?.flow ? end : draft.lineEnd(end), text }];
}

/** The last entry of the destination, if that is the block mapping just above `entry`. */
function lastOfPrevious(
  draft: Draft,
  { parent, index, key }: DraftEntry,
  { entry, rest }: DraftReach,
): DraftEntry | undefined {
  const isPrevious = key && entry.parent === parent && entry.index === index - 1 && rest.length > 0;
  return isPrevious && isMap(entry.node) && !entry.node.flow ? draft.entriesOf(entry.node).at(-1) : undefined;
}

function quote(draft: Draft, entry: DraftEntry): Splice[] {
  const node = draft.resolved(entry.node);
  if (!isScalar(node) || node.type !== 'PLAIN' || node.tag) throw new Declined('it is not a plain scalar');
  const [start, end] = [entry.node?.range[0] ?? 0, draft.endOf(entry)];
  if (start >= end) return put(draft, { entry, rest: [] }, { value: '' });
  if (!draft.isMasked(start, end)) return [{ start, end, text: JSON.stringify(node.source) }];
  return [{ start, end, text: `"${draft.copy(start, end)}"` }];
}

function replace(
  draft: Draft,
  entry: DraftEntry,
  { site, from, to, occurrence }: FieldEdit & { op: 'replace' },
): Splice[] {
  const node = draft.resolved(entry.node);
  const [start = 0, end = 0] = node?.range ?? [];
  const written = occurrencesOf(from, draft.written.slice(start, end));
  const at = written[occurrence];
  const isSpelledOut =
    isScalar(node) && (draft.isMasked(start, end) || occurrencesOf(from, node.source).length === written.length);
  if (at === undefined || !isSpelledOut)
    throw new Declined(`the text of \`${fieldName(site.path)}\` is folded or escaped where it would have to change`);
  const [first, last] = [start + at, start + at + from.length];
  const isHidden = draft.view === 'masked' && draft.isMasked(first, last);
  return [{ start: first, end: last, text: isHidden ? draft.masked.charAt(first).repeat(to.length) : to }];
}

/** The paths within which an edit changes text. Edits whose scopes lie apart can be made from one parse. */
export function scopesOf(draft: Draft, edit: FieldEdit): Path[] {
  const scope = (path: Path, takesEntryOut: boolean): Path => {
    const { entry, rest } = draft.reach(path);
    if (rest.length) return path.slice(0, -rest.length);
    const leavesSiblingsAlone = isMap(entry.parent) && !entry.parent.flow && entry.index > 0;
    return takesEntryOut && !leavesSiblingsAlone ? path.slice(0, -1) : path;
  };
  const own = scope(edit.site.path, edit.op === 'remove' || edit.op === 'move');
  return edit.op === 'move' || edit.op === 'copy' ? [own, scope(edit.to, false)] : [own];
}
