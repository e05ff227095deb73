import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freshPage, pagePath } from '../../scripts/action-docs';

test('the tables of inputs and outputs are fresh (npx tsx scripts/action-docs.ts)', () => {
  const page = readFileSync(pagePath, 'utf8');
  expect(page).toMatch(/\| `token` \|[^]*\| `sarif-file` \|/);
  expect(page).toBe(freshPage());
});
