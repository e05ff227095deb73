import { perFile } from '../tree/source-file';

/** The config's say on suppression comments. */
export interface SuppressionPolicy {
  readonly requireReason?: boolean;
}

export interface Suppression {
  readonly line: number;
  readonly rules: readonly string[];
  /** The line that it covers; undefined for the whole file. */
  readonly covers: number | undefined;
  readonly hasReason: boolean;
}

const comment =
  /(?:#|\/\/|\/\*)[ \t]*secrets-preflight:[ \t]*ignore(-file)?[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)([ \t]+--[ \t]+[^\s*])?/g;
const isCommentOrBlank = (line: string): boolean => /^\s*(?:#|\/\/|\{\{-? *\/\*|$)/.test(line);

/** `# secrets-preflight: ignore RULE` covers its own line or, standing alone, the next line of content. */
export const suppressionsIn = perFile((file): readonly Suppression[] => {
  if (!file.text.includes('secrets-preflight:')) return [];
  const lastLine = file.positionOf(file.text.length).line;
  let covers = 0;
  return Array.from(file.text.matchAll(comment), ({ index, 1: wholeFile, 2: rules = '', 3: reason }) => {
    const { line } = file.positionOf(index);
    covers = Math.max(covers, line);
    while (covers < lastLine && isCommentOrBlank(file.line(covers))) covers++;
    return {
      line,
      rules: rules.split(/[\s,]+/),
      covers: wholeFile ? undefined : covers,
      hasReason: reason !== undefined,
    };
  });
});

export const isSuppressed = (suppressions: readonly Suppression[], ids: readonly string[], line: number): boolean =>
  suppressions.some(({ rules, covers }) => (covers ?? line) === line && ids.some((id) => rules.includes(id)));
