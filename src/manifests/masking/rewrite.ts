import type { Document } from '../document';
import { isList, isMapping, isOpen, type Mapping, markOpen, type Path, type Value } from '../value';

/** What a string means. `path` is only valid during the call. */
export type StringMeaning = (text: string, path: Path) => Value;

/**
 * `root` with each string and key replaced by its meaning. An entry whose key is not known leaves its mapping open.
 * What stays the same is shared.
 */
export function rewriteStrings(root: Value, meaningOf: StringMeaning): Value {
  const path: (string | number)[] = [];
  function rewriteAt(step: string | number, value: Value): Value {
    path.push(step);
    const rewritten = rewrite(value);
    path.pop();
    return rewritten;
  }
  function rewrite(value: Value): Value {
    if (typeof value === 'string') return meaningOf(value, path);
    if (isList(value)) return rewriteList(value);
    return isMapping(value) ? rewriteMapping(value) : value;
  }
  function rewriteList(list: readonly Value[]): Value {
    const items = list.map((item, index) => rewriteAt(index, item));
    if (items.every((item, index) => item === list[index])) return list;
    return isOpen(list) ? markOpen(items) : items;
  }
  function rewriteMapping(mapping: Mapping): Value {
    const keys = Object.keys(mapping);
    let entries: [string, Value][] | undefined;
    let hasUnknownKey = false;
    for (let index = 0; index < keys.length; index++) {
      const written = keys[index] ?? '';
      const child = mapping[written] ?? null;
      const key = meaningOf(written, path);
      const rewritten = typeof key === 'string' ? rewriteAt(key, child) : child;
      if (key !== written || rewritten !== child) entries ??= Object.entries(mapping).slice(0, index);
      if (typeof key === 'string') entries?.push([key, rewritten]);
      else hasUnknownKey = true;
    }
    if (!entries) return mapping;
    return hasUnknownKey || isOpen(mapping) ? markOpen(Object.fromEntries(entries)) : Object.fromEntries(entries);
  }
  return rewrite(root);
}

/** The same text and positions with another value. */
export const withValue = (document: Document, value: Value): Document => ({
  file: document.file,
  form: document.form,
  conditional: document.conditional,
  yaml: document.yaml,
  value,
  offsetOf: (path, part) => document.offsetOf(path, part),
});

/** The value at `path` in a document, as a document of its own. */
export const partOf = (document: Document, at: Path, value: Value, form = document.form): Document => ({
  ...withValue(document, value),
  form,
  yaml: document.yaml && { ...document.yaml, prefix: [...document.yaml.prefix, ...at] },
  offsetOf: (path, part) => document.offsetOf([...at, ...path], part),
});
