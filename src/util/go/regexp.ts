const longestPattern = 1000;
const flagGroup = /\(\?[imsU-]+([:)])/g;
const escapesAndClasses = /\\Q.*?(?:\\E|$)|\\[^1-9]|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]/g;

/** Whether Go certainly refuses to compile the pattern. */
export function isBrokenRegexp(pattern: string): boolean {
  if (pattern.length > longestPattern) return false;
  const structure = pattern
    .replace(escapesAndClasses, 'x')
    .replace(flagGroup, (_, end) => (end === ':' ? '(' : 'x'))
    .replace(/\(\?P?<\w+>/g, '(')
    .replace(/[$^]/g, 'x');
  return /\(\?<?[=!]|\\[1-9](?![0-7])/.test(structure) || !compiled(structure);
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
