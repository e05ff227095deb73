import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { rulesOf } from '../src/findings/judge';
import { builtInOperators } from '../src/operators';
import { checkChange, checkFiles, findingsFor } from './support/repository';

const rules = rulesOf(builtInOperators);
const sectionOf = (page, title) => page.split(/^## /m).find((section) => section.startsWith(`${title}\n`)) ?? '';

/** The files and options of an example, in the form that docs/architecture.md gives. */
function exampleIn(section) {
  const example = { base: {}, head: {}, operators: {} };
  const captioned = /^`([^`\n]+)`(, before the change)?:\n+(`{3,})\w*\n([\s\S]*?)^\3$/gm;
  for (const [, path, before, , text] of section.matchAll(captioned)) example[before ? 'base' : 'head'][path] = text;
  for (const [, path] of section.matchAll(/^`([^`\n]+)` is deleted\.$/gm)) example.head[path] = null;
  for (const [, id, release] of section.matchAll(/`--operator ([\w-]+)=([\w.-]+)`/g)) example.operators[id] = release;
  return example;
}

const run = ({ base, head, operators }) =>
  Object.keys(base).length ? checkChange(base, head, { operators }) : checkFiles(head, { operators });

test('every page belongs to a rule, and no two rules share an id', () => {
  const pages = readdirSync('docs/rules').filter((name) => name !== 'README.md');
  expect(pages.sort()).toEqual(rules.map(({ id }) => `${id}.md`).sort());
});

describe.each(rules.map(({ id }) => id))('%s', (id) => {
  const page = () => readFileSync(`docs/rules/${id}.md`, 'utf8');

  test('has a whole page', () => {
    expect(page()).toMatch(new RegExp(`^# ${id}\n`));
    expect(page().match(/^## .*/gm)).toEqual(['## Releases', '## Fails', '## Passes', '## Fix', '## Source']);
  });

  test('reports the failing example and not the passing one', async (context) => {
    const [failing, changes] = ['Fails', 'Passes'].map((title) => exampleIn(sectionOf(page(), title)));
    context.skip(sectionOf(page(), 'Fails').includes('`--cluster`'), 'runs with the real programs');
    const passing = Object.fromEntries(Object.keys(failing).map((key) => [key, { ...failing[key], ...changes[key] }]));
    expect(findingsFor(await run(failing), id)).not.toEqual([]);

    const report = await run(passing);
    expect(findingsFor(report, id)).toEqual([]);
    expect(report.findings.filter(({ severity, status }) => severity === 'error' && status === 'new')).toEqual([]);
  });
});
