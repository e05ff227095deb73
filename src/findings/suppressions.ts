import { perFile, type SourceFile } from '../tree/source-file';

interface Suppression {
  readonly line: number;
  readonly rules: readonly string[];
  /** The line that it covers; undefined for the whole file. */
  readonly covers: number | undefined;
}

const comment = /(?:#|\/\/|\/\*)[ \t]*secrets-preflight:[ \t]*ignore(-file)?[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/g;
const isCommentOrBlank = (line: string): boolean => /^\s*(?:#|\/\/|\{\{-? *\/\*|$)/.test(line);

/** `# secrets-preflight: ignore RULE` covers its own line or, standing alone, the next line of content. */
export const suppressionsIn = perFile((file): readonly Suppression[] => {
  if (!file.text.includes('secrets-preflight:')) return [];
  const lastLine = file.positionOf(file.text.length).line;
  let covers = 0;
  return Array.from(file.text.matchAll(comment), ({ index, 1: wholeFile, 2: rules = '' }) => {
    const { line } = file.positionOf(index);
    covers = Math.max(covers, line);
    while (covers < lastLine && isCommentOrBlank(file.line(covers))) covers++;
    return { line, rules: rules.split(/[\s,]+/), covers: wholeFile ? undefined : covers };
  });
});

export const isSuppressed = (file: SourceFile, rule: string, line: number): boolean =>
  suppressionsIn(file).some(({ rules, covers }) => (covers ?? line) === line && rules.includes(rule));
