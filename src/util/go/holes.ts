/** Characters of Unicode's private use area, which stand in a text for the parts that only a real run knows. */
export const holes = {
  /** Any text. */
  text: '\uE000',
  /** Any text in base64. */
  base64: '\uE001',
  /** One hexadecimal digit. */
  digit: '\uE002',
} as const;

const hole = /[\uE000-\uE002]/g;

export const isSpeltOut = (text: string | undefined): text is string => text !== undefined && text.search(hole) < 0;

/** The text with one letter in each hole: as short as it can be without an empty value, and valid if any text is. */
export const filledIn = (text: string): string => text.replace(hole, 'a');

/** Whether filling the holes could give `text`. */
export function mayBecome(shape: string, text: string): boolean {
  const [first = '', ...pieces] = shape.split(hole);
  const last = pieces.pop();
  if (last === undefined) return first === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && text.slice(at).endsWith(last);
}
