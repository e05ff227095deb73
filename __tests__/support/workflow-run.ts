import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { token } from './github-api';
import { externalSecret, helmRelease } from './manifests';
import { commit, directoryWith, dist, git, repositoryWith } from './repository';

export const pin = (release) => ({ 'infra/eso.yaml': helmRelease('external-secrets', release) });

/** External Secrets 0.17 refuses it. */
export const outdated = (name) => externalSecret({ version: 'v1beta1', name });

/** What actions/checkout leaves: one commit, and no history. */
export function checkOut(origin, sha, directory = directoryWith()) {
  git(directory, 'init', '--quiet');
  git(directory, 'remote', 'add', 'origin', `file://${origin}`);
  git(directory, 'fetch', '--quiet', '--depth=1', 'origin', sha);
  git(directory, 'checkout', '--quiet', '--detach', sha);
  return directory;
}

/** A pull request and its test merge, checked out. `meanwhile` lands on the base after the branch was made. */
export function pullRequest(github, files, changes, meanwhile = {}) {
  const origin = repositoryWith(files);
  const start = git(origin, 'rev-parse', 'HEAD');
  git(origin, 'switch', '--quiet', '--create', 'topic');
  const head = commit(origin, changes);
  git(origin, 'switch', '--quiet', 'main');
  const base = commit(origin, meanwhile);
  git(origin, 'switch', '--quiet', '--create', 'test-merge');
  git(origin, 'merge', '--quiet', '--no-ff', '--no-edit', 'topic');
  const sha = git(origin, 'rev-parse', 'HEAD');
  const patches = git(origin, 'diff', '--no-renames', start, head).split(/^diff --git .* b\//m);
  Object.assign(github, {
    origin,
    mergeBase: start,
    files: patches.slice(1).map((patch) => ({ filename: patch.split('\n')[0], patch: /^@@[^]*/m.exec(patch)?.[0] })),
  });
  return {
    origin,
    start,
    base,
    head,
    sha,
    event: 'pull_request',
    // As on GitHub, the payload's base can be out of date.
    payload: { pull_request: { number: 7, head: { sha: head }, base: { sha: start } } },
    workspace: checkOut(origin, sha),
  };
}

/** Runs the built Action as a runner would, with nothing of this process's environment but PATH. */
export async function runAction(github, { workspace, event, payload = {}, sha }, inputs = {}, env = {}) {
  const temp = directoryWith({ 'event.json': JSON.stringify(payload), output: '', summary: '' });
  const child = spawn(process.execPath, [join(dist, 'action.js')], {
    cwd: workspace,
    env: {
      PATH: process.env.PATH,
      RUNNER_TEMP: temp,
      XDG_CACHE_HOME: temp,
      GITHUB_WORKSPACE: workspace,
      GITHUB_REPOSITORY: 'acme/deploy',
      GITHUB_SERVER_URL: github.url,
      GITHUB_API_URL: github.apiUrl,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(temp, 'event.json'),
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
      GITHUB_SHA: sha,
      GITHUB_RUN_ID: '1',
      GITHUB_JOB: 'secrets',
      ...Object.fromEntries(
        Object.entries({ token, ...inputs }).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]),
      ),
      ...env,
    },
  });
  const [log, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const outputs = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(.+)<<(.+)\n(.*)\n\2$/gm);
  return {
    status,
    log: log + stderr,
    commands: commandsIn(log),
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
    outputs: Object.fromEntries(Array.from(outputs, ([, name, , value]) => [name, value])),
  };
}

/** Every line that a runner would obey. */
export const commandsIn = (log) =>
  log.split(/[\r\n]/).flatMap((line) => {
    const [, name, properties = '', message] = /^\s*::([^ :]*) ?(.*?)::(.*)/.exec(line) ?? [];
    if (name === undefined) return line.includes('##[') ? { name: line } : [];
    const pairs = properties
      .split(',')
      .filter(Boolean)
      .map((pair) => /(.*?)=(.*)/.exec(pair).slice(1).map(decodeURIComponent));
    return { name, ...Object.fromEntries(pairs), message: decodeURIComponent(message) };
  });
