import { analyse } from '../check';
import { groupBy } from '../collections';
import { UsageError } from '../errors';
import { planFixes, planWrite } from '../fixes/plan';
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

  let plan;
  if (values.write) {
    plan = await planWrite(analysis, request);
    plan.write();
  } else {
    plan = await planFixes(analysis, request);
    process.stdout.write(plan.diff);
  }

  const { files, made = [], leftOut } = plan;
  const unread = analysis.head.notChecked.filter(({ file }) => workspace.tree.has(file) && workspace.inScope(file));
  const section = (title: string, entries: readonly (readonly [file: string, text: string])[]) =>
    entries.length
      ? [
          title,
          ...[...groupBy(entries, ([, text]) => text)].flatMap(([text, same]) => [
            ...same.map(([file]) => `  ${workspace.show(file)}`),
            `    ${text}`,
          ]),
        ]
      : [];
  const total = `${count(made.length, 'fix', 'fixes')} in ${count(files.length, 'file')}`;
  const lines = [
    ...section(
      'To review:',
      made.flatMap(({ file, description, safety }) => (safety === 'review' ? [[file, description] as const] : [])),
    ),
    ...section(
      'Left out:',
      leftOut.map(({ file, reason }) => [file, reason]),
    ),
    ...section(
      'Not checked, so not fixed:',
      unread.map(({ file, reason }) => [file, reason]),
    ),
    !files.length
      ? `Nothing ${leftOut.length ? 'was fixed' : 'to fix'}.`
      : values.write
        ? `Made ${total}.`
        : `Found ${total}. Add --write to make them.`,
  ];
  process.stderr.write(`${lines.join('\n')}\n`);
  return leftOut.some(({ status }) => status !== 'optional') ? 1 : 0;
};
