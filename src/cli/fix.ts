import { type Analysis, analyse } from '../check';
import { groupBy } from '../collections';
import { UsageError } from '../errors';
import { planFixes, planWrite, type WritePlan } from '../fixes/plan';
import { fileOf, type NotChecked } from '../manifests/document';
import { safeLine } from '../report/safe-text';
import { count } from '../words';
import { openWorkspace, parseReleases, standardInput } from '../workspace';
import { type Command, inputFlags, inputOptions, parseFlags, releasePairs } from './command';

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    base: { type: 'string' },
    to: { type: 'string', multiple: true },
    review: { type: 'boolean' },
    write: { type: 'boolean' },
    decrypt: { type: 'boolean' },
  });
  if (positionals.includes(standardInput)) throw new UsageError('fix changes files, not standard input. Give a path.');
  const workspace = await openWorkspace({ ...(await inputOptions(values, positionals)), base: values.base });
  const to = parseReleases(releasePairs('--to', values.to), workspace.settings.operators);
  const analysis = await analyse(workspace);
  const request = { to, review: values.review, decrypt: values.decrypt };

  const printed = values.write ? undefined : await planFixes(analysis, request);
  const plan = printed ?? (await planWrite(analysis, request));
  if (printed) process.stdout.write(printed.diff);
  else plan.write();
  process.stderr.write(account(plan, analysis, !printed));
  return plan.leftOut.some(({ status }) => status !== 'optional') ? 1 : 0;
};

function account({ files, made, leftOut }: WritePlan, analysis: Analysis, isWritten: boolean): string {
  const section = (title: string, entries: readonly NotChecked[]) => {
    const lines = [...groupBy(entries, ({ reason }) => reason)].flatMap(([reason, same]) => [
      ...new Set(same.map(({ file }) => `  ${analysis.workspace.show(file)}`)),
      `    ${reason}`,
    ]);
    return lines.length ? [title, ...lines] : [];
  };
  const toReview = made.flatMap(({ file, description, safety }) =>
    safety === 'review' ? { file, reason: description } : [],
  );
  const total = `${count(made.length, 'fix', 'fixes')} in ${count(files.length, 'file')}`;
  const outcome = isWritten ? `Made ${total}.` : `Found ${total}. Nothing is changed without --write.`;
  return [
    ...section('To review:', toReview),
    ...section('Left out:', leftOut),
    ...section('Not read, so not fixed:', unread(analysis)),
    files.length ? outcome : `Nothing ${leftOut.length ? 'was fixed' : 'to fix'}.`,
  ]
    .map((line) => `${safeLine(line)}\n`)
    .join('');
}

/** The files that name a secret kind but could not be read in full. */
function unread({ head, workspace }: Analysis): NotChecked[] {
  const broken = ['invalid-yaml', 'over-limit']
    .flatMap((rule) => head.flawsFor(rule))
    .map(({ site, message }) => ({ file: fileOf(site).path, reason: message }));
  const skipped = head.files.flatMap((file) =>
    head.sources.read(file).notChecked.map((reason) => ({ file: file.path, reason })),
  );
  return [...broken, ...skipped].filter(({ file }) => workspace.inScope(file));
}
