import { conversionsOf, handOverFor } from '../conversions/conversion';
import { analyse, type Analysis } from '../findings/analysis';
import { withLatest } from '../fixes/pins';
import { type FixRequest, planFixes, planWrite, type WritePlan } from '../fixes/plan';
import { fileOf } from '../manifests/document';
import { safeLine } from '../report/safe-text';
import { releasePairs } from '../run/flags';
import { openWorkspace, parseReleases, standardInput } from '../run/workspace';
import type { NotChecked } from '../tree/not-checked';
import { groupBy, unique } from '../util/collections';
import { UsageError } from '../util/errors';
import { project } from '../util/project';
import { count } from '../util/words';
import { type Command, inputFlags, inputOptions, parseFlags } from './command';

type Releases = NonNullable<FixRequest['to']>;

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    base: { type: 'string' },
    to: { type: 'string', multiple: true },
    from: { type: 'string' },
    into: { type: 'string' },
    'stores-only': { type: 'boolean' },
    bump: { type: 'boolean' },
    review: { type: 'boolean' },
    write: { type: 'boolean' },
    decrypt: { type: 'boolean' },
  });
  if (positionals.includes(standardInput)) throw new UsageError('fix changes files, not standard input. Give a path.');
  const workspace = await openWorkspace({ ...(await inputOptions(values, positionals)), base: values.base });
  const given = releasePairs('--to', values.to);
  const parsed = parseReleases(given, workspace.settings.operators);
  const analysis = await analyse(workspace);
  const to = withLatest(given, parsed, analysis);
  const { from, into, bump, review, decrypt } = values;
  const request = { to, from, into, bump, review, decrypt, storesOnly: values['stores-only'] };

  const printed = values.write ? undefined : await planFixes(analysis, request);
  const plan = printed ?? (await planWrite(analysis, request));
  // From a subfolder `git apply` skips the other files without a word, and half a conversion does harm.
  const outside = printed?.files.map(workspace.show).find((path) => path.startsWith('../'));
  if (outside && printed?.diff)
    throw new UsageError(
      `The patch also changes ${outside}, which git apply would skip from this folder. Run both at the root of the repository, or add --write.`,
    );
  if (printed) process.stdout.write(printed.diff);
  else plan.write();
  process.stderr.write(account(plan, analysis, to, !printed));
  return plan.leftOut.some(({ status }) => status !== 'optional') || unreadable(analysis).length ? 1 : 0;
};

function account({ files, made, leftOut }: WritePlan, analysis: Analysis, to: Releases, isWritten: boolean): string {
  const section = (title: string, entries: readonly NotChecked[]) => {
    const remarks = Array.from(
      groupBy(entries, ({ reason }) => reason),
      ([reason, same]) => ({
        reason,
        files: unique(same.map(({ file }) => `  ${analysis.workspace.show(file)}`)),
      }),
    );
    const lines = [...groupBy(remarks, ({ files: own }) => own.join()).values()].flatMap((same) => [
      ...same[0].files,
      ...same.map(({ reason }) => `    ${reason}`),
    ]);
    return lines.length ? [title, ...lines] : [];
  };
  const toReview = made.flatMap(({ file, description, doubts = [description], safety }) =>
    safety === 'review' ? doubts.map((reason) => ({ file, reason })) : [],
  );
  const total = `${count(made.length, 'fix', 'fixes')} in ${count(files.length, 'file')}`;
  const outcome = isWritten ? `Made ${total}.` : `Found ${total}. Nothing is changed without --write.`;
  return [
    ...section('To review:', toReview),
    ...section('Left out:', leftOut),
    ...section('Not read, so not fixed:', [...unreadable(analysis), ...notChecked(analysis)]),
    files.length ? outcome : `Nothing ${leftOut.length ? 'was fixed' : 'to fix'}.`,
    ...conversionHints(analysis, to),
  ]
    .map((line) => `${safeLine(line)}\n`)
    .join('');
}

/** The files that name a secret kind but could not be read. */
const unreadable = ({ head, workspace }: Analysis): NotChecked[] =>
  ['invalid-yaml', 'over-limit']
    .flatMap((rule) => head.flawsFor(rule))
    .map(({ site, message }) => ({ file: fileOf(site).path, reason: message }))
    .filter(({ file }) => workspace.inScope(file));

/** Those that are read in part, or are not of a form that can be. */
const notChecked = ({ head, workspace }: Analysis): NotChecked[] =>
  head.files
    .filter(({ path }) => workspace.inScope(path))
    .flatMap((file) => head.sources.read(file).notChecked.map((reason) => ({ file: file.path, reason })));

/** Without this, "nothing to fix" would read as "nothing is out of date". */
function conversionHints({ resources }: Analysis, to: Releases): string[] {
  const newer = resources.flatMap(({ operator, installation, apiVersion, kind }) => {
    const hasStep = conversionsOf(operator).some(
      (each) => each.from === apiVersion && each.to !== apiVersion && each.kinds.includes(kind) && !each.backwards,
    );
    return hasStep && !installation.known && !to[operator.id] ? operator.id : [];
  });
  const successors = resources.flatMap((resource) => handOverFor(resource, undefined)?.successor ?? []);
  return [
    ...unique(newer).map(
      (id) => `Some resources have a newer API version. To convert them, add \`--to ${id}=RELEASE\`.`,
    ),
    ...unique(successors)
      .filter((id) => !to[id])
      .map(
        (id) =>
          `Some resources are of an abandoned operator. \`${project.name} guide ${id} --to latest\` leads off it.`,
      ),
  ];
}
