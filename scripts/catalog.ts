// Adds new upstream releases to the catalog. docs/catalog.md describes the options.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { Upstream } from '../src/catalog/upstream';
import { messageOf } from '../src/util/errors';
import { builtInOperators, operatorNamed } from '../src/operators';
import { openArchive } from './catalog/archive';
import { openClone } from './catalog/clone';
import type { ReleaseSource } from './catalog/source';
import { updateCatalog } from './catalog/update';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { clone: { type: 'string' }, 'chart-clone': { type: 'string' }, archive: { type: 'string' } },
});

function cloneInto(scratch: string, repository: string): string {
  const directory = join(scratch, repository);
  const url = `https://github.com/${repository}.git`;
  execFileSync('git', ['clone', '--quiet', '--bare', '--filter=blob:none', url, directory], { stdio: 'inherit' });
  return directory;
}

function sourceFor(id: string, upstream: Upstream, scratch: string): ReleaseSource {
  if (options.archive) return openArchive(join(options.archive, id));
  if (options.clone) return openClone(options.clone, upstream, options['chart-clone']);
  const chartRepository = upstream.chart?.from === 'tags' ? upstream.chart.repository : undefined;
  const chartClone = chartRepository && cloneInto(scratch, chartRepository);
  return openClone(cloneInto(scratch, upstream.repository), upstream, chartClone);
}

function update(id: string, scratch: string): void {
  const operator = operatorNamed(id, builtInOperators);
  const { upstream } = operator;
  if (!upstream) return;
  const { releases, charts, passedOver } = updateCatalog({
    operator,
    upstream,
    directory: fileURLToPath(new URL(`../src/operators/${id}/catalog`, import.meta.url)),
    source: sourceFor(id, upstream, scratch),
    replace: Boolean(options.archive),
  });
  if (releases.length) console.log(`- ${id}: added releases ${releases.join(', ')}`);
  if (charts.length) console.log(`- ${id}: added charts ${charts.join(', ')}`);
  if (passedOver.length) console.error(`${id}: no CRD found at the older tags ${passedOver.join(', ')}`);
  if (!releases.length && !charts.length) console.error(`${id}: up to date`);
}

if (options.clone && positionals.length !== 1) {
  console.error('--clone needs exactly one operator: npx tsx scripts/catalog.ts OPERATOR --clone DIRECTORY');
  process.exit(2);
}

const everyOperator = builtInOperators.filter(({ upstream }) => upstream).map(({ id }) => id);
for (const id of positionals.length ? positionals : everyOperator) {
  const scratch = mkdtempSync(join(tmpdir(), 'catalog-'));
  try {
    update(id, scratch);
  } catch (error) {
    console.error(`${id}: ${messageOf(error)}`);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
