import type { Analysis } from '../findings/analysis';
import { lazy, uniqueBy } from '../util/collections';
import type { AttemptOutcome } from './attempt';
import type { Fix } from '../manifests/edit';
import { FileDiff } from './file-diff';
import { type Unfixed, leftOut, type Proposal } from './proposal';
import { type FixRequest, runFixer } from './request';
import { SecretLines } from './secret-lines';
import { type Suggestion, suggestionsFor } from './suggestions';
import { writeFiles } from './write';

export type { FixRequest, Suggestion };

/** Paths here are from the root of the repository, as `git apply` takes them. */
export interface FixPlan {
  /** The files that `write` changes. */
  readonly files: readonly string[];
  /** For `git apply`. It carries only lines that are known to hold no secret value, as context or otherwise. */
  readonly diff: string;
  /** The safe fixes that stand alone. */
  readonly suggestions: readonly Suggestion[];
  /** What was not fixed, or is fixed by `write` but cannot be in `diff`, with the reason. */
  readonly leftOut: readonly Unfixed[];
  /** Applies the fixes to the work tree. */
  write(): void;
}

/** What the command line tells of a plan. */
export interface WritePlan extends Pick<FixPlan, 'files' | 'leftOut' | 'write'> {
  readonly made: readonly (Proposal['deeds'][number] & { readonly safety: Fix['safety'] })[];
}

export async function planFixes(analysis: Analysis, request: FixRequest): Promise<FixPlan & WritePlan> {
  const { fixer, outcome, start } = await runFixer(analysis, request);
  const before = new SecretLines(start);
  const withheld = new Map<string, string>();
  let published = outcome;
  let diffs: FileDiff[];
  // Half a fix would do harm, so one that cannot be shown whole is planned away.
  for (;;) {
    const after = new SecretLines(published.analysis);
    diffs = [...published.patched.files.values()].map((file) => new FileDiff(file, before, after));
    const hidden = diffs.flatMap((diff) => diff.unpublishable());
    if (!hidden.length) break;
    for (const [key, reason] of hidden) withheld.set(key, reason);
    published = await fixer.run(new Set(withheld.keys()));
  }

  const shown = new Set(
    published.made.flatMap(({ deeds }) => deeds.map(({ file, description }) => file + description)),
  );
  const writeOnly = outcome.made.flatMap(({ key, deeds }) => {
    const why = withheld.get(key);
    const missing = deeds.filter(({ file, description }) => why ?? !shown.has(file + description));
    const reason = `It is not in the patch because ${why ?? 'it rests on a fix that is not'}: run \`fix --write\`.`;
    return leftOut({ deeds: missing }, 'write-only', reason);
  });
  const sorted = diffs.toSorted((a, b) => (a.file.before.path < b.file.before.path ? -1 : 1));
  const suggestions = lazy(() => suggestionsFor(sorted, published.made));
  const result = resultOf(outcome, analysis);
  return {
    ...result,
    diff: sorted.map((diff) => diff.patch()).join(''),
    get suggestions() {
      return suggestions();
    },
    leftOut: [...result.leftOut, ...writeOnly],
  };
}

/** The fixes alone, for a caller that writes them and has no use for a diff. */
export const planWrite = async (analysis: Analysis, request: FixRequest) =>
  resultOf((await runFixer(analysis, request)).outcome, analysis);

function resultOf({ patched, made, leftOut: left }: AttemptOutcome, { workspace }: Analysis): WritePlan {
  return {
    files: [...patched.files.keys()].sort(),
    made: made.flatMap(({ deeds, safety }) => deeds.map((deed) => ({ ...deed, safety }))),
    leftOut: uniqueBy(left, ({ file, reason }) => `${file}\0${reason}`),
    write: () => writeFiles(workspace.root, [...patched.files.values()]),
  };
}
