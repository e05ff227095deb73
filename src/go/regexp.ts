const flagGroup = /\(\?[imsU-]+([:)])/g;
const escapesAndClasses = /\\Q.*?(?:\\E|$)|\\[^1-9]|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]/g;

/** Whether Go certainly refuses to compile the pattern. */
export function isBrokenRegexp(pattern: string): boolean {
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
export function plainRegexp(pattern: string): RegExp | undefined {
  const repeatsOrChoices = pattern.match(/[*+?(]/g)?.length ?? 0;
  return repeatsOrChoices > 3 || /\)[*+]|[{\\]|\(\?|\[:/.test(pattern) ? undefined : compiled(pattern);
}

function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
}
