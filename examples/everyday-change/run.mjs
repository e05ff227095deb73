// Commits base/ to a throwaway repository, applies change.diff, and checks that as a pull request.
// Arguments replace `check`, as in: node run.mjs plan --format json
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const here = import.meta.dirname;
const cwd = mkdtempSync(join(tmpdir(), 'everyday-change-'));
const settings = ['user.name=example', 'user.email=example@example.com', 'commit.gpgsign=false'];
const git = (...args) => execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], { cwd });
const args = process.argv.length > 2 ? process.argv.slice(2) : ['check'];

try {
  cpSync(join(here, 'base'), cwd, { recursive: true });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-verify', '--message', 'base');
  git('apply', '--ignore-whitespace', join(here, 'change.diff'));
  const command = [join(process.env.PREFLIGHT_DIST ?? join(here, '../../dist'), 'cli.js'), ...args, '--base', 'HEAD'];
  process.exitCode = spawnSync(process.execPath, command, { cwd, stdio: 'inherit' }).status ?? 2;
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
