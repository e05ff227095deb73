import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { freshFiles } from '../scripts/docs';
import { limits } from '../src/util/limits';

const pages = ['README.md', ...readdirSync('docs', { recursive: true }).map((path) => join('docs', path))].filter(
  (path) => path.endsWith('.md'),
);

test.each(freshFiles())('%s is as npm run docs writes it', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('every link between pages leads somewhere', () => {
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});

test('every limit is stated with its value', () => {
  const page = readFileSync('docs/limits.md', 'utf8');
  const stated = (name) => new RegExp(`^\\|.*\\| ([\\d,]+)( MiB)?[^|]*\\| \`${name}\` \\|$`, 'm').exec(page) ?? [];
  const values = Object.keys(limits).map((name) => [
    name,
    Number(stated(name)[1]?.replaceAll(',', '')) * (stated(name)[2] ? 2 ** 20 : 1),
  ]);
  expect(Object.fromEntries(values)).toEqual(limits);
});
