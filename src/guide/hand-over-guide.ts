import type { Operator } from '../catalog/operator';
import type { Release } from '../catalog/releases';
import type { Analysis } from '../findings/analysis';
import { type FixRequest, runFixer } from '../fixes/request';
import { groupBy, unique } from '../util/collections';
import { project } from '../util/project';
import { shellWord } from '../util/words';
import type { Guide, Step } from './guide';
import { upgradeNotesOf } from './notes';

export interface HandOverQuestion extends Pick<FixRequest, 'into' | 'decrypt'> {
  /** As `--from` names what is left behind. */
  readonly from: string;
  readonly successor: Operator;
  readonly to: Release;
}

/** The guide from one operator to another. It makes the conversion in memory, so its commands name what really converts. */
export async function handOverGuide(analysis: Analysis, question: HandOverQuestion): Promise<Guide> {
  const { from, successor, to, into, decrypt } = question;
  const { show, settings } = analysis.workspace;
  const request = { to: { [successor.id]: to }, from, into, decrypt, review: true };
  const { outcome } = await runFixer(analysis, request);
  const stores = (await runFixer(analysis, { ...request, storesOnly: true })).outcome;

  const filesOf = (entries: readonly { readonly file: string }[]) =>
    unique(entries.map(({ file }) => show(file))).sort();
  const byText = (entries: readonly { readonly file: string; readonly text: string }[]): Step[] =>
    Array.from(
      groupBy(entries, ({ text }) => text),
      ([text, same]) => ({ text, files: filesOf(same) }),
    );
  const doubtsIn = ({ made }: typeof outcome) =>
    made.flatMap(({ deeds }) => deeds.flatMap(({ file, doubts = [] }) => doubts.map((text) => ({ file, text }))));
  const storeDoubts = doubtsIn(stores);
  const isAboutStore = new Set(storeDoubts.map(({ text }) => text));
  const command = (...more: string[]) =>
    [
      `${project.name} fix --from ${from} --to ${successor.id}=${to}`,
      ...(into ? [`--into ${into}`] : []),
      ...(decrypt ? ['--decrypt'] : []),
      ...more,
      '--review --write',
      ...settings.scope.map(show).flatMap((path) => (path === '.' || !path ? [] : shellWord(path))),
    ].join(' ');

  const inUse = [...outcome.successors].filter(([old]) => old.isInUse);
  const isInstalled = analysis.head.pinned.inForce.some(({ operator }) => operator === successor);
  const steps = upgradeNotesOf(successor).takeOver?.({
    to,
    snapshot: analysis.head,
    isInstalled,
    handOver: outcome.made.find(({ handOver }) => handOver)?.handOver,
    successors: inUse.length ? new Map(inUse) : outcome.successors,
    stores: stores.made.length
      ? {
          command: command('--stores-only'),
          files: [...stores.patched.files.keys()].map(show).sort(),
          doubts: unique(isAboutStore),
        }
      : undefined,
    conversion: { command: command(), files: [...outcome.patched.files.keys()].map(show).sort() },
    differences: byText(
      doubtsIn(outcome).filter(({ text }) => !isAboutStore.has(text) && !text.includes(`${project.name} guide`)),
    ),
    leftOut: byText(
      outcome.leftOut.map(({ file, reason, cause }) => ({
        file,
        text: cause ? `Not converted, because ${cause}.` : reason,
      })),
    ),
  });
  const operator = { id: successor.id, title: successor.title };
  const nothing = {
    verdict: `${successor.title} takes over from no other operator.`,
    stages: [],
    dangers: [],
    verify: [],
    rollBack: [],
  };
  return { operator, from, to, risk: 'breaking', path: [from, to], ...(steps ?? nothing) };
}
