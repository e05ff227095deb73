import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { dump } from 'js-yaml';
import { onTestFinished } from 'vitest';
import { check } from '../../src/run/check';

/** The built program. PREFLIGHT_DIST names another build. */
export const dist = resolve(process.env.PREFLIGHT_DIST ?? 'dist');

/** A string or bytes as they are; an object as YAML; an array as several documents. */
export const contentOf = (content) =>
  typeof content === 'string' || content instanceof Uint8Array
    ? content
    : [content]
        .flat()
        .map((each) => dump(each, { skipInvalid: true, noRefs: true, lineWidth: -1 }))
        .join('---\n');

/** Writes files by path. `null` deletes one. */
export function write(directory, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    if (content === null) rmSync(join(directory, path));
    else writeFileSync(join(directory, path), contentOf(content));
  }
}

/** A directory that lasts for the current test. */
export function directoryWith(files = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  write(directory, files);
  return directory;
}

export const git = (cwd, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
    {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
    },
  ).trim();

export function commit(directory, files = {}) {
  write(directory, files);
  git(directory, 'add', '--all');
  git(directory, 'commit', '--quiet', '--allow-empty', '--message', 'change');
  return git(directory, 'rev-parse', 'HEAD');
}

/** A git repository with `base` committed and `changes` laid over it in the work tree. */
export function repositoryWith(base, changes = {}) {
  const directory = directoryWith();
  git(directory, 'init', '--quiet', '--initial-branch=main');
  commit(directory, base);
  write(directory, changes);
  return directory;
}

export const checkFiles = (files, options = {}) => check({ cwd: directoryWith(files), ...options });

export const checkChange = (base, changes, options = {}) =>
  check({ cwd: repositoryWith(base, changes), base: 'HEAD', ...options });

export const findingsFor = (report, rule) => report.findings.filter((finding) => finding.rule === rule);

/** Runs the built CLI. */
export const cli = (cwd, args, options = {}) =>
  spawnSync(process.execPath, [join(dist, 'cli.js'), ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    ...options,
  });
