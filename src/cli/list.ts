import { analyse } from '../findings/analysis';
import { groupBy, uniqueBy } from '../util/collections';
import { reportOf } from '../run/check';
import { oneOf } from '../run/flags';
import { safeJson, safeLine } from '../report/safe-text';
import { openWorkspace } from '../run/workspace';
import { type Command, inputFlags, inputOptions, parseFlags } from './command';

function table(title: string, rows: readonly (readonly string[])[], whenEmpty: string): string {
  const widths = rows.reduce(
    (most: number[], row) => row.map((cell, column) => Math.max(cell.length, most[column] ?? 0)),
    [],
  );
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [title, ...(lines.length ? lines : [whenEmpty]).map((line) => `  ${safeLine(line)}`), ''].join('\n');
}

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, { ...inputFlags, format: { type: 'string', default: 'text' } });
  const format = oneOf('--format', values.format, ['text', 'json']);
  const analysis = await analyse(await openWorkspace(await inputOptions(values, positionals)));
  const { operators, notChecked } = await reportOf(analysis);
  const byType = groupBy(analysis.resources, ({ kind, apiVersion }) => `${kind} ${apiVersion}`);
  const resources = [...byType]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => ({
      kind: group[0].kind,
      apiVersion: group[0].apiVersion,
      count: uniqueBy(group, ({ document }) => document).length,
    }));

  if (format === 'json') {
    process.stdout.write(safeJson({ version: 1, resources, operators, notChecked }));
    return 0;
  }
  const releases = operators.map(({ id, release, range, way, source }) => [
    id,
    release ?? range?.join(' to ') ?? 'unknown',
    way ?? `set it with --operator ${id}=RELEASE`,
    source ? `${source.file}:${source.line}` : '',
  ]);
  const sections = [
    table(
      'Resources',
      resources.map(({ count, kind, apiVersion }) => [String(count), kind, apiVersion]),
      'none found',
    ),
    table('Releases', releases, 'none found'),
    table(
      'Not checked',
      notChecked.map(({ file, reason }) => [`${file}: ${reason}`]),
      'nothing',
    ),
  ];
  process.stdout.write(sections.join('\n'));
  return 0;
};
