import { parseAllDocuments, isMap, isScalar, isSeq } from 'yaml';

/** Every way to put a value into a YAML text: in or after a scalar, as a key, and as a comment. */
export function placesIn(text) {
  const places = [];
  const splice = (what, path, start, end, wrap = (value) => value) =>
    places.push({ what, path, plant: (value) => text.slice(0, start) + wrap(value) + text.slice(end) });

  function visit(node, path) {
    if (isScalar(node) && node.range) {
      const [start, end] = node.range;
      const isBlock = node.type.startsWith('BLOCK');
      splice('value', path, start, end, (value) => (isBlock ? `${value}\n` : value));
      if (typeof node.value !== 'string') return;
      splice('password in an address', path, start, end, (value) => `"https://bot:${value}@db"${isBlock ? '\n' : ''}`);
      // A block often holds YAML or a template, so each of its words is a place too.
      const words = isBlock ? text.slice(start, end).matchAll(/[A-Za-z][\w./-]*/g) : [];
      for (const { 0: word, index } of words) {
        // The value of a JSON patch stands for the field that its path ends in.
        const field = /([\w-]+)(?:, value)?"?: "?$/.exec(text.slice(start, start + index))?.[1];
        splice('value', [...path, field ?? 'word'], start + index, start + index + word.length);
      }
    } else if (isSeq(node)) node.items.forEach((item) => visit(item, path));
    else if (isMap(node)) {
      for (const { key, value } of node.items) {
        if (!isScalar(key)) continue;
        splice('key', [...path, key.value], key.range[0], key.range[1]);
        visit(value, [...path, key.value]);
      }
    }
  }
  for (const { contents } of parseAllDocuments(text, { uniqueKeys: false })) visit(contents, []);
  for (const { index } of text.matchAll(/\n/g)) {
    splice('comment', [], index, index, (value) => ` # ${value}`);
    splice('comment', [], index, index, (value) => `\n# ${value}`);
  }
  return places;
}
