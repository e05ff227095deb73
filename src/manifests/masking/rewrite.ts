import type { Document } from '../document';
import { isList, isMapping, isOpen, markOpen, type Path, type Value } from '../value';

/** What a string means. `path` is only valid during the call. */
export type StringMeaning = (text: string, path: Path) => Value;

/** `root` with each string and key replaced by its meaning. An entry whose key is not known leaves its mapping open. */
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
    if (isList(value)) {
      const items = value.map((item, index) => rewriteAt(index, item));
      return isOpen(value) ? markOpen(items) : items;
    }
    if (!isMapping(value)) return value;
    let open = isOpen(value);
    const entries: [string, Value][] = [];
    for (const [written, child] of Object.entries(value)) {
      const key = meaningOf(written, path);
      if (typeof key === 'string') entries.push([key, rewriteAt(key, child)]);
      else open = true;
    }
    return open ? markOpen(Object.fromEntries(entries)) : Object.fromEntries(entries);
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
