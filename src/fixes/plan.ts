import type { Release } from '../catalog/releases';
import { type Analysis, analyse } from '../findings/analysis';
import { lazy, uniqueBy } from '../util/collections';
import { shellWord } from '../util/words';
import type { Brief, Outcome } from './attempt';
import type { Fix } from '../manifests/edit';
import { isEncrypted } from '../conversions/encrypted';
import { FileDiff } from './file-diff';
import { Fixer } from './fixer';
import { type LeftOut, leftOut } from './proposal';
import { SecretLines } from './secret-lines';
import { type Suggestion, suggestionsFor } from './suggestions';
import { writeFiles } from './write';

export type { Suggestion };

export interface FixRequest {
  /** By operator id: convert to the newest API version that this release serves. */
  readonly to?: Readonly<Record<string, Release>>;
  readonly review?: boolean;
  /** Fix only what the change brought, as the patch on a pull request does. */
  readonly onlyNew?: boolean;
  /** Convert files that SOPS has encrypted, by running `sops`. */
  readonly decrypt?: boolean;
}

/** Paths here are from the root of the repository, as `git apply` takes them. */
export interface FixPlan {
  /** The files that `write` changes. */
  readonly files: readonly string[];
  /** For `git apply`. It carries only lines that are known to hold no secret value, as context or otherwise. */
  readonly diff: string;
  /** The safe fixes that stand alone. */
  readonly suggestions: readonly Suggestion[];
  /** What was not fixed, or is fixed by `write` but cannot be in `diff`, with the reason. */
  readonly leftOut: readonly LeftOut[];
  /** Applies the fixes to the work tree. */
  write(): void;
}

/** What the command line tells of a plan. */
export interface WritePlan extends Pick<FixPlan, 'files' | 'leftOut' | 'write'> {
  readonly made: readonly { readonly file: string; readonly description: string; readonly safety: Fix['safety'] }[];
}

export async function planFixes(analysis: Analysis, request: FixRequest): Promise<FixPlan & WritePlan> {
  const { fixer, outcome, start } = await fix(analysis, request);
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
  resultOf((await fix(analysis, request)).outcome, analysis);

function resultOf({ patched, made, leftOut: left }: Outcome, { workspace }: Analysis): WritePlan {
  return {
    files: [...patched.files.keys()].sort(),
    made: made.flatMap(({ deeds, safety }) => deeds.map((deed) => ({ ...deed, safety }))),
    leftOut: uniqueBy(left, ({ file, reason }) => `${file}\0${reason}`),
    write: () => writeFiles(workspace.root, [...patched.files.values()]),
  };
}

async function fix(analysis: Analysis, { to = {}, review = false, onlyNew = false, decrypt }: FixRequest) {
  const start = Object.keys(to).length ? await asIfUpgraded(analysis, to) : analysis;
  const { show } = analysis.workspace;
  const throughSops = decrypt ? (await import('./sops/reencrypt')).reencryptor(start.head) : undefined;
  const reencrypt: Brief['reencrypt'] = (migration) => {
    const file = migration.subjects.find(({ document }) => isEncrypted(document.file))?.file;
    if (file === undefined) return migration;
    const releases = Object.entries(to).map(([id, release]) => ` --to ${id}=${release}`);
    const command = `secrets-preflight fix --decrypt --write${releases.join('')} ${shellWord(show(file))}`;
    return throughSops?.(migration) ?? `It is encrypted with SOPS, so it is not edited as text: run \`${command}\`.`;
  };
  const fixer = new Fixer({ start, alsoKnown: start === analysis ? [] : analysis.judged, review, onlyNew, reencrypt });
  return { fixer, start, outcome: await fixer.run() };
}

/** The tree as it would be judged in the change that moves its pins, so rules on what a bump does have their say. */
function asIfUpgraded({ workspace }: Analysis, to: Readonly<Record<string, Release>>): Promise<Analysis> {
  const { tree, settings } = workspace;
  return analyse({
    ...workspace,
    settings: { ...settings, releases: { ...settings.releases, ...to }, upgrading: new Set(Object.keys(to)) },
    base: workspace.base ?? { commit: '', tree, settings },
  });
}
