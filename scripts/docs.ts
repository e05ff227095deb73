// Rewrites the pages and files that mirror code.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { catalogOf } from '../src/catalog/catalog';
import { unique } from '../src/util/collections';
import { limits } from '../src/util/limits';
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

type LimitWords = Record<keyof typeof limits, readonly [what: string, unit: string]>;

const inputLimits = {
  fileBytes: ['Size of a file, or of standard input', 'MiB'],
  fileDocuments: ['Length of a file, or of standard input', 'documents'],
  nesting: ['Nesting of a document', 'levels'],
  documentEntries: ['Size of one document, such as a `List`', 'colons, commas and dashes'],
  valueCharacters: ['Length of one value', 'characters'],
  aliasNodes: ["What a document's YAML aliases expand to", 'nodes'],
  rereadCharacters: [
    'Text that is parsed again because lines inside quotes or brackets are indented too little',
    'characters plus eight times the file, and 2,000 such lines in a document',
  ],
  overlayDepth: ['Depth of overlays and components', 'levels'],
  overlayObjects: ['What one overlay builds', 'objects'],
} satisfies Partial<LimitWords>;

const workLimits: Omit<LimitWords, keyof typeof inputLimits> = {
  objectViolations: ['Schema errors reported for one object', 'errors'],
  celSteps: ['One CEL rule of your own CRDs', 'steps'],
  generatedApplications: ['One generator of an ApplicationSet', 'Applications'],
  downloadSeconds: ['Downloading the CRDs of one release', 'seconds'],
  renderChartSeconds: ['`helm template` of one chart', 'seconds'],
  renderAllSeconds: ['`helm template` of all charts of a revision', 'seconds'],
  pullChartSeconds: ['One `helm pull`', 'seconds'],
  pullAllSeconds: ['Pulling and rendering all charts of a revision, with `--pull-charts`', 'seconds'],
  storeRequests: ['Asking one store', 'secrets at a time'],
  storeSilenceSeconds: ['Waiting for a store to answer', 'seconds'],
  storeAllSeconds: ['All requests to stores for a revision', 'seconds'],
  clusterConnectSeconds: ['Connecting to a cluster', 'seconds'],
  clusterSilenceSeconds: ['Waiting for a cluster to answer', 'seconds'],
};

const limitRows = (words: Partial<LimitWords>): Rows =>
  Object.entries(words).map(([name, [what, unit]]) => {
    const amount = limits[name as keyof typeof limits] / (unit === 'MiB' ? 2 ** 20 : 1);
    return [what, `${amount.toLocaleString('en')} ${unit}`];
  });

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
    withTables('docs/limits.md', { Input: limitRows(inputLimits), Work: limitRows(workLimits) }),
    ['config.schema.json', `${JSON.stringify(configSchema, null, 2)}\n`],
  ];
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  for (const [path, text] of freshFiles()) writeFileSync(path, text);
}
