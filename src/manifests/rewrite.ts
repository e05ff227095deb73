import { isList, isMapping, isOpen, type Mapping, openIf, type Path, Unknown, type Value, valueAt } from './value';

/** What a string means. `path` is only valid during the call. */
export type StringMeaning = (text: string, path: Path) => Value;

/**
 * `root` with each scalar replaced by `change`, whose `path` is only valid during the call. What stays the same is
 * shared. An entry whose key `changeKey` makes unknown is dropped, and leaves its mapping open.
 */
export function mapScalars(
  root: Value,
  change: (scalar: Value, path: Path) => Value,
  changeKey?: StringMeaning,
): Value {
  const path: (string | number)[] = [];
  function rewriteAt(step: string | number, value: Value): Value {
    path.push(step);
    const rewritten = rewrite(value);
    path.pop();
    return rewritten;
  }
  function rewrite(value: Value): Value {
    if (isList(value)) return rewriteList(value);
    return isMapping(value) ? rewriteMapping(value) : change(value, path);
  }
  function rewriteList(list: readonly Value[]): Value {
    const items = list.map((item, index) => rewriteAt(index, item));
    return items.every((item, index) => item === list[index]) ? list : openIf(isOpen(list), items);
  }
  function rewriteMapping(mapping: Mapping): Value {
    const keys = Object.keys(mapping);
    let entries: [string, Value][] | undefined;
    let hasUnknownKey = false;
    for (let index = 0; index < keys.length; index++) {
      const written = keys[index] ?? '';
      const child = mapping[written] ?? null;
      const key = changeKey ? changeKey(written, path) : written;
      const rewritten = typeof key === 'string' ? rewriteAt(key, child) : child;
      if (key !== written || rewritten !== child) entries ??= Object.entries(mapping).slice(0, index);
      if (typeof key === 'string') entries?.push([key, rewritten]);
      else hasUnknownKey = true;
    }
    return entries ? openIf(hasUnknownKey || isOpen(mapping), Object.fromEntries(entries)) : mapping;
  }
  return rewrite(root);
}

/** `root` with each string and key replaced by its meaning. */
export const rewriteStrings = (root: Value, meaningOf: StringMeaning): Value =>
  mapScalars(root, (scalar, path) => (typeof scalar === 'string' ? meaningOf(scalar, path) : scalar), meaningOf);

/** A copy of `root` with `value` at `path`, and with any mappings on the way that it lacks. */
export function withValueAt(root: Value | undefined, path: Path, value: Value, depth = 0): Value {
  const step = path[depth];
  if (step === undefined) return value;
  if (root instanceof Unknown) return root;
  const child = withValueAt(valueAt(root, step), path, value, depth + 1);
  const copy =
    isList(root) && typeof step === 'number' && step < root.length
      ? root.with(step, child)
      : withEntry(isMapping(root) ? root : {}, String(step), child);
  return openIf(isOpen(root), copy);
}

function withEntry(mapping: Mapping, key: string, value: Value): Mapping {
  // A computed key in a literal is many times slower, and only this key needs one.
  if (key === '__proto__') return { ...mapping, [key]: value };
  const copy = { ...mapping };
  copy[key] = value;
  return copy;
}
