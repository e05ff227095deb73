import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Builds the source for the tests of the CLI and the Action, so that they cannot pass on a stale `dist/`. */
export default function build() {
  if (process.env.PREFLIGHT_DIST) return undefined;
  const directory = mkdtempSync(join(tmpdir(), 'preflight-build-'));
  process.env.PREFLIGHT_DIST = join(directory, 'dist');
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/bundle.ts', process.env.PREFLIGHT_DIST]);
  for (const path of ['package.json', 'docs/rules']) cpSync(path, join(directory, path), { recursive: true });
  return () => rmSync(directory, { recursive: true });
}
