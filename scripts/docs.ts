// Rewrites the pages and files that mirror code.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { catalogOf } from '../src/catalog/catalog';
import { unique } from '../src/util/collections';
import { configSchema } from '../src/run/config/schema';
import { builtInOperators } from '../src/operators';
import { sharedRules } from '../src/rules';
import type { Rule } from '../src/rules/rule';

type Rows = readonly (readonly string[])[];
type Fields = Record<string, { description: string; default?: string }>;

const code = (text: string | undefined): string => (text ? `\`${text}\`` : '');

/** A page with new rows in each table whose first heading is a key of `tables`. */
function withTables(path: string, tables: Record<string, Rows>): [string, string] {
  const text = readFileSync(path, 'utf8').replace(
    /^(\| ([^|]+) \|.*\n\|[-| ]+\n)(?:\|.*\n)*/gm,
    (table, head: string, title: string) =>
      tables[title] ? head + tables[title].map((cells) => `| ${cells.join(' | ')} |\n`).join('') : table,
  );
  return [path, text];
}

const ruleRows = (rules: readonly Rule[]): Rows =>
  rules
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, summary, severity, effect, optIn }) => [
      `[${id}](${id}.md)`,
      summary,
      optIn ? 'off' : severity,
      effect,
    ]);

export function freshFiles(): [path: string, text: string][] {
  const { inputs, outputs } = parse(readFileSync('action.yml', 'utf8')) as { inputs: Fields; outputs: Fields };
  const operators = builtInOperators.flatMap(({ id, upstream, kinds }) => {
    if (!upstream) return [];
    const { releases } = catalogOf(id);
    const names = unique(Object.values(kinds).flat()).join(', ');
    return [
      [
        `[${id}](https://github.com/${upstream.repository})`,
        `${releases[0]} to ${releases.at(-1)} (${releases.length})`,
        names,
      ],
    ];
  });
  return [
    withTables('docs/action.md', {
      Input: Object.entries(inputs).map(([name, input]) => [code(name), code(input.default), input.description]),
      Output: Object.entries(outputs).map(([name, output]) => [code(name), output.description]),
    }),
    withTables('docs/rules/README.md', {
      'Across operators': ruleRows(sharedRules),
      'For one operator': builtInOperators.flatMap(({ rules }) => ruleRows(rules)),
    }),
    withTables('docs/operators.md', { Operator: operators }),
    ['config.schema.json', `${JSON.stringify(configSchema, null, 2)}\n`],
  ];
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  for (const [path, text] of freshFiles()) writeFileSync(path, text);
}
