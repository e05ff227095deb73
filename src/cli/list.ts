import { mermaidOf } from '../report/mermaid';
import { safeJson } from '../report/safe-text';
import { inventoryParagraphs } from '../report/text-inventory';
import { type Line, printed, titled } from '../report/text-lines';
import { oneOf } from '../run/flags';
import { list, type Listing } from '../run/list';
import { type Command, inputFlags, inputOptions, parseFlags, wantsColour } from './command';

function table(title: string, rows: readonly (readonly string[])[], whenEmpty: string): Line[] {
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
  return titled(title, lines.length ? lines : [whenEmpty]);
}

const overviewOf = ({ resources, operators }: Listing): Line[][] => [
  table(
    'Resources',
    resources.map(({ count, kind, apiVersion }) => [String(count), kind, apiVersion]),
    'none found',
  ),
  table(
    'Releases',
    operators.map(({ id, release, range, way, source }) => [
      id,
      release ?? range?.join(' to ') ?? 'unknown',
      way ?? `set it with --operator ${id}=RELEASE`,
      source ? `${source.file}:${source.line}` : '',
    ]),
    'none found',
  ),
];

export const run: Command = async (args) => {
  const { values, positionals } = parseFlags(args, {
    ...inputFlags,
    format: { type: 'string', default: 'text' },
    secret: { type: 'string' },
    reader: { type: 'string' },
    'remote-key': { type: 'string' },
    unread: { type: 'boolean' },
    unwritten: { type: 'boolean' },
  });
  const format = oneOf('--format', values.format, ['text', 'json', 'mermaid']);
  const { secret, reader, 'remote-key': remoteKey, unread, unwritten } = values;
  const query = { secret, reader, remoteKey, unread, unwritten };
  const listing = await list({ ...(await inputOptions(values, positionals)), ...query });
  if (format !== 'text') {
    process.stdout.write(format === 'json' ? safeJson(listing) : mermaidOf(listing));
    return 0;
  }
  const isAsked = Object.values(query).some((value) => value !== undefined);
  const isEmpty = !listing.secrets.length && !listing.unwritten.length;
  const paragraphs = [
    ...inventoryParagraphs(listing),
    ...(isAsked ? [isEmpty ? ['No Secret matches.'] : []] : overviewOf(listing)),
    table(
      'Not checked',
      listing.notChecked.map(({ file, reason }) => [`${file}: ${reason}`]),
      'nothing',
    ),
  ];
  process.stdout.write(printed(paragraphs, wantsColour()));
  return 0;
};
