import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { rulesOf } from '../src/findings/judge';
import { builtInOperators } from '../src/operators';
import { checkChange, checkFiles, findingsFor } from './support/repository';
import { exampleIn, pageOf, sectionOf } from './support/rule-pages';

const rules = rulesOf(builtInOperators);

const run = ({ base, head, operators }) =>
  Object.keys(base).length ? checkChange(base, head, { operators }) : checkFiles(head, { operators });

test('every page belongs to a rule, and no two rules share an id', () => {
  const pages = readdirSync('docs/rules').filter((name) => name !== 'README.md');
  expect(pages.sort()).toEqual(rules.map(({ id }) => `${id}.md`).sort());
});

describe.each(rules.map(({ id }) => id))('%s', (id) => {
  const page = () => pageOf(id);

  test('has a whole page', () => {
    expect(page()).toMatch(new RegExp(`^# ${id}\n`));
    expect(page().match(/^## .*/gm)).toEqual(['## Releases', '## Fails', '## Passes', '## Fix', '## Source']);
  });

  test('reports the failing example and not the passing one', async (context) => {
    const [failing, changes] = ['Fails', 'Passes'].map((title) => exampleIn(sectionOf(page(), title)));
    context.skip(/`--(?:cluster|pull-charts|store)\b/.test(sectionOf(page(), 'Fails')), 'runs with the real programs');
    const passing = Object.fromEntries(Object.keys(failing).map((key) => [key, { ...failing[key], ...changes[key] }]));
    expect(findingsFor(await run(failing), id)).not.toEqual([]);

    const report = await run(passing);
    expect(findingsFor(report, id)).toEqual([]);
    expect(report.findings.filter(({ severity, status }) => severity === 'error' && status === 'new')).toEqual([]);
  });
});
