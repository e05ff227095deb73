// Rewrites the tables of inputs and outputs in docs/action.md from action.yml.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';

type Fields = Record<string, { description: string; default?: string }>;

export const pagePath = 'docs/action.md';

export function freshPage(): string {
  const { inputs, outputs }: { inputs: Fields; outputs: Fields } = parse(readFileSync('action.yml', 'utf8'));
  const code = (text: string | undefined) => (text ? `\`${text}\`` : '');
  const tables = {
    Input: [
      '| Input | Default | Meaning |\n|---|---|---|',
      ...Object.entries(inputs).map(
        ([name, input]) => `| ${code(name)} | ${code(input.default)} | ${input.description} |`,
      ),
    ],
    Output: [
      '| Output | Meaning |\n|---|---|',
      ...Object.entries(outputs).map(([name, output]) => `| ${code(name)} | ${output.description} |`),
    ],
  };
  return readFileSync(pagePath, 'utf8').replace(
    /^\| (Input|Output) \|.*\n(?:\|.*\n)*/gm,
    (_table, name: keyof typeof tables) => `${tables[name].join('\n')}\n`,
  );
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) writeFileSync(pagePath, freshPage());
