import { isCollection, isMap, isScalar, isSeq } from 'yaml';
import { fieldName, isList, isMapping, type Path, type Value } from '../../manifests/value';
import { Declined } from '../../manifests/edit';
import { nestedIn } from '../../conversions/edited-value';
import type { DraftCollection, Draft, DraftEntry, DraftReach } from './draft';
import { inBlock, inFlow, inStyleOf, shifted } from './spelling';
import type { Splice } from './splice';

/** What is put at a path: a new value, or the text of an entry that is already in the document. */
export type EntryContent = { readonly value: Value } | { readonly entry: DraftEntry };

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

const slot = 'moved-value-goes-here';

/** Spells `content` under `path`. An entry's own text takes the place of `slot`, so it keeps its quotes and comments. */
function spelled(draft: Draft, path: Path, content: EntryContent, flow: boolean, column?: number): string {
  const spell = (value: Value) => (flow ? inFlow : inBlock)(draft, nestedIn(path, value), column);
  if ('value' in content) return spell(content.value);
  const { entry } = content;
  const { node, afterMark, parent } = entry;
  const end = draft.endOf(entry);
  const start = Math.min(node?.range[0] ?? end, end);
  draft.requireWhole(entry);
  const text = spell(slot);

  if (!flow && entry.key && !parent?.flow && typeof path.at(-1) === 'string') {
    const keyColumn = (' '.repeat(column ?? 0) + text).split('\n').at(-1)?.search(/[^ -]/) ?? 0;
    const tail = shifted(draft.copy(afterMark, draft.lineEnd(end)), keyColumn - draft.column(entry.start));
    return text.slice(0, text.lastIndexOf(` ${slot}`)) + tail;
  }
  const isItem = !flow && typeof path.at(-1) === 'number';
  if (isItem && isMap(node) && !node.flow && !node.anchor && !draft.written.slice(afterMark, start).trim()) {
    const slotColumn = (' '.repeat(column ?? 0) + text).split('\n').at(-1)?.indexOf(slot) ?? 0;
    return text.replace(slot, () => shifted(draft.copy(start, draft.lineEnd(end)), slotColumn - draft.column(start)));
  }
  const fitsInline = parent?.flow || /^["'[{*].*$|^[^,[\]{}\n|>]+$/.test(draft.masked.slice(start, end));
  if (start < end && fitsInline && !(isCollection(node) && !node.flow)) {
    const anchor = node?.anchor ? `&${node.anchor} ` : '';
    const comment = parent?.flow ? '' : draft.copy(end, draft.lineEnd(end)).trimEnd();
    if (flow && comment) throw new Declined('a comment would have to move inside brackets');
    return text.replace(new RegExp(`"?${slot}"?`), () => anchor + draft.copy(start, end) + comment);
  }
  if (draft.isMasked(start, end) || /\s#/.test(draft.masked.slice(afterMark, draft.lineEnd(end))))
    throw new Declined('its comments or placeholders cannot be kept in the new place');
  return spell(draft.valueOf(node));
}

/** The column that further lines of an entry go by. In brackets there is one only if the entry has a line of its own. */
const columnOf = (draft: Draft, { parent, start }: DraftEntry): number | undefined =>
  parent?.flow && !draft.startsLine(start) ? undefined : draft.column(start);

/** `key: value` or an item, laid out as `beside` is. */
export function entryText(draft: Draft, beside: DraftEntry, path: Path, content: EntryContent): string {
  const column = columnOf(draft, beside);
  if (!beside.parent?.flow) return spelled(draft, path, content, false, column);
  const [step = 0, ...below] = path;
  const value = spelled(draft, below, content, true, column);
  return typeof step === 'number' ? value : `${inFlow(draft, step)}: ${value}`;
}

/** Writes `content` where `reach` ends, with the parents that are missing. */
export function put(draft: Draft, { entry, rest }: DraftReach, content: EntryContent): Splice[] {
  const node = draft.resolved(entry.node);
  const [step, ...below] = rest;
  if (step === undefined) return replaceValue(draft, entry, rest, content);
  const size = isCollection(node) ? node.items.length : 0;
  const isNull = !node || (isScalar(node) && node.value === null);
  const fits = typeof step === 'number' ? (isSeq(node) || isNull) && step === size : isMap(node) || isNull;
  if (!fits || below.some((each) => typeof each === 'number' && each > 0))
    throw new Declined(`there is no place for \`${fieldName(rest)}\` in what is written`);
  return isCollection(node) && size
    ? append(draft, entry, node, rest, content)
    : replaceValue(draft, entry, rest, content);
}

function append(
  draft: Draft,
  holder: DraftEntry,
  parent: DraftCollection,
  path: Path,
  content: EntryContent,
): Splice[] {
  const entries = draft.entriesOf(parent);
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return [];
  const end = draft.endOf(last);
  const text = entryText(draft, last, path, content);
  const newLine = draft.lineEnding + ' '.repeat(draft.column(last.start));
  if (parent.flow) {
    draft.requireNoLogic(first.start, end);
    return [insertion(end, `,${draft.startsLine(last.start) ? newLine : ' '}${text}`)];
  }
  // After the last entry, a new one could fall inside a template's `if`, or add a line break to a block scalar.
  const afterBlockScalar = end === draft.masked.length && /[|>]/.test(draft.masked.slice(last.start));
  if (!draft.hasLogic(holder.afterMark, draft.nextShown(end)) && !afterBlockScalar)
    return [insertion(draft.lineEnd(end), newLine + text)];
  if (holder.key && holder.node === parent && isMap(parent))
    return [insertion(draft.lineEnd(holder.afterMark), newLine + text)];
  const anchor = isMap(parent) ? first : last;
  draft.requireNoLogic(holder.start, anchor.start);
  draft.requireWhole(anchor);
  return [insertion(draft.lineEnd(draft.endOf(anchor)), newLine + text)];
}

function replaceValue(draft: Draft, entry: DraftEntry, path: Path, content: EntryContent): Splice[] {
  const { node, afterMark, parent } = entry;
  const end = draft.endOf(entry);
  const start = Math.min(node?.range[0] ?? end, end);
  if (!parent) throw new Declined('the document is empty');
  if ('value' in content && draft.isMasked(afterMark, end)) throw new Declined('a template writes that value');
  if (!isScalar(node) || start === end) draft.requireWhole(entry);
  const gap = start === end ? ' ' : '';
  const wasBlock = isCollection(node) && !node.flow;
  const flow = Boolean(parent.flow) || (isCollection(node) && !wasBlock && node.items.length > 0);

  if (!path.length && 'value' in content && !wasBlock && isOneLine(content.value))
    return [{ start, end, text: gap + inStyleOf(draft, node, content.value, flow) }];
  if (flow) return [{ start, end, text: gap + spelled(draft, path, content, flow, columnOf(draft, entry)) }];
  const text = entryText(draft, entry, [entry.key ? 'k' : 0, ...path], content).slice(entry.key ? 2 : 1);
  if (!text.startsWith(draft.lineEnding) || draft.lineEnd(afterMark) < end) return [{ start: afterMark, end, text }];
  // A comment beside the old value stays beside the key.
  return [{ start: afterMark, end: draft.lineEnd(end), text: draft.copy(end, draft.lineEnd(end)) + text }];
}

const isOneLine = (value: Value): boolean =>
  typeof value === 'string' ? !value.includes('\n') : !isList(value) && !isMapping(value);

export function remove(draft: Draft, { entry, holder }: DraftReach): Splice[] {
  const { parent, start, index } = entry;
  if (!parent || !holder) throw new Declined('a whole document cannot be removed');
  const entries = draft.entriesOf(parent);
  const [previous, next] = [entries[index - 1], entries[index + 1]];
  const end = draft.endOf(entry);
  draft.requireWhole(entry);
  const cut = (from: number, to: number): Splice => ({ start: from, end: to, text: '' });
  const isBare = (from: number, to: number) => /^[\s,]*$/.test(draft.written.slice(from, to));

  if (parent.flow) {
    if (next && isBare(end, next.start)) return [cut(start, next.start)];
    if (previous && !next && isBare(draft.endOf(previous), start)) return [cut(draft.endOf(previous), end)];
    const [open, close] = [parent.range[0] + 1, parent.range[1] - 1];
    if (isBare(open, start) && isBare(end, close)) return [cut(open, close)];
    return [cut(start, end + (/^\s*,/.exec(draft.masked.slice(end, close))?.[0].length ?? 0))];
  }

  const lineEnd = draft.lineEnd(end);
  const ownsLines = draft.startsLine(start) && draft.lineStart(start) > 0;
  const lines = ownsLines ? cut(draft.lineEnd(draft.lineStart(start) - 1), lineEnd) : cut(start, lineEnd);
  if (previous || next) return [!ownsLines && next && isBare(lineEnd, next.start) ? cut(start, next.start) : lines];

  draft.requireNoLogic(holder.afterMark, draft.nextShown(lineEnd));
  const empty = isMap(parent) ? '{}' : '[]';
  if (!ownsLines || !holder.key || parent.anchor)
    return [{ start, end: lineEnd, text: (ownsLines ? ' ' : '') + empty }];
  return [insertion(holder.afterMark, ` ${empty}`), lines];
}
