const longestPattern = 1000;
const flagGroup = /\(\?[imsU-]+([:)])/g;
const unknownEscape = /\\[ceg-moquyE-ORT-VX-Z]/;
const escapesAndClasses = /\\Q.*?(?:\\E|$)|\\[^1-9]|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]/g;

/** Whether Go certainly refuses to compile the pattern. */
export function isBrokenRegexp(pattern: string): boolean {
  if (pattern.length > longestPattern) return false;
  const unquoted = pattern.replace(/\\Q.*?(?:\\E|$)|\\\\/g, 'x');
  if (unknownEscape.test(unquoted)) return true;
  const structure = pattern
    .replace(escapesAndClasses, 'x')
    .replace(flagGroup, (_, end) => (end === ':' ? '(' : 'x'))
    .replace(/\(\?P?<\w+>/g, '(')
    .replace(/[$^]/g, 'x');
  return /\(\?<?[=!]|\\[1-9](?![0-7])|\{(?:\d+,)?(?!1000\b)[1-9]\d{3,},?\}/.test(structure) || !compiled(structure);
}

/**
 * A Go pattern as a JavaScript one, if it is plain enough to mean the same in both and to match in little time.
 * JavaScript backtracks, so a repeated group or a pile of repeats in a repository could stall the run.
 */
export function plainRegexp(pattern: string, mostRepeats = 1): RegExp | undefined {
  const count = (signs: RegExp): number => pattern.match(signs)?.length ?? 0;
  const isPlain =
    count(/[*+]/g) <= mostRepeats && count(/[?(]/g) <= 4 && !/\)[*+]|\{|\\[^dw./-]|\(\?|\[:/.test(pattern);
  return isPlain ? compiled(pattern) : undefined;
}

function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}

/** The groups of a pattern in order, each with its name or with none. */
function groupsOf(pattern: string): (string | undefined)[] {
  const structure = pattern.slice(0, longestPattern).replace(escapesAndClasses, 'x');
  return Array.from(structure.matchAll(/\((?:\?P?<(\w+)>|(?!\?))/g), ([, name]) => name);
}

/** `$$`, `${name}`, or `$name` with the longest name that follows. */
const groupReference = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu;

/** The number of the group that a replacement means by a name, or -1. Go puts nothing in the place of such a one. */
function groupNamed(name: string, groups: readonly (string | undefined)[]): number {
  if (!/^(?:0|[1-9]\d*)$/.test(name)) return groups.includes(name) ? groups.indexOf(name) + 1 : -1;
  return Number(name) <= groups.length ? Number(name) : -1;
}

/** The names in a replacement for which the pattern has no group. */
export function absentGroups(pattern: string, replacement: string): string[] {
  if (pattern.length > longestPattern) return [];
  const groups = groupsOf(pattern);
  return Array.from(replacement.matchAll(groupReference), ([, braced, bare]) => braced ?? bare).filter(
    (name): name is string => name !== undefined && groupNamed(name, groups) < 0,
  );
}

/** A replacement as Go expands it, with `group` giving the text of each group by its number. */
export function expanded(pattern: string, replacement: string, group: (index: number) => string | undefined): string {
  const groups = groupsOf(pattern);
  return replacement.replace(groupReference, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return '$';
    const index = groupNamed(name, groups);
    return index < 0 ? '' : (group(index) ?? '');
  });
}

/** Go's `ReplaceAllString`. Undefined unless the pattern is plain and the text is as short as the key of a Secret. */
export function replaceAllGo(pattern: string, replacement: string, text: string): string | undefined {
  const plain = text.length <= 253 && plainRegexp(pattern.replace(/\(\?P?<\w+>/g, '('), 2);
  if (!plain) return undefined;
  let result = '';
  let end: number | undefined;
  for (const match of text.matchAll(new RegExp(plain, 'g'))) {
    // Unlike JavaScript, Go passes over an empty match right after another match.
    if (!match[0] && match.index === end) continue;
    result += text.slice(end, match.index) + expanded(pattern, replacement, (index) => match[index]);
    end = match.index + match[0].length;
  }
  return result + text.slice(end);
}
