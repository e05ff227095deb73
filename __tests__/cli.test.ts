import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { externalSecret } from './support/manifests';
import { cli, contentOf, directoryWith, dist, repositoryWith } from './support/repository';

const stale = externalSecret({ version: 'v1beta1' });
const pinned = ['--operator', 'external-secrets=0.17.0'];

test('the worked example fails, with the place, the pin and the fix', () => {
  const { status, stdout } = cli('.', ['check', 'examples/chart-bump']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/payments\.yaml:1:13[\s\S]*external-secrets\.yaml:11[\s\S]*fix/);
  expect(stdout).not.toContain('\x1b');
});

test('standard input is judged, and --fail-on sets the status', () => {
  const run = (...args) => cli(directoryWith(), ['check', '-', ...pinned, ...args], { input: contentOf(stale) });
  expect(JSON.parse(run('--format', 'json').stdout)).toMatchObject({
    version: 1,
    findings: [{ file: '-', effect: 'refused' }],
  });
  expect([run().status, run('--fail-on', 'never').status]).toEqual([1, 0]);
});

test.each([
  [['chekc'], 'Did you mean check?'],
  [['check', '--bsae', 'main'], 'Did you mean --base?'],
  [['check', '--base'], '--base'],
  [['check', '--base', 'nowhere'], 'fetch it first'],
  [['check', '--format', 'yaml'], 'text, json'],
  [['check', '--operator', 'external-secrets'], 'ID=RELEASE'],
  [['check', '--operator', 'external-secrets=new'], 'such as 1.2.3'],
  [['check', 'missing'], 'does not exist'],
  [['guide', 'external-secrets'], '--to'],
  [['explain', 'upgrade-paths'], 'Did you mean upgrade-path?'],
])('%j exits 2 with one line', (args, hint) => {
  const { status, stdout, stderr } = cli(repositoryWith({}), args, { env: { ...process.env, PREFLIGHT_DEBUG: '' } });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^secrets-preflight: .*\n$/);
  expect(stderr).toContain(hint);
});

test('list, guide and explain print what they are for', () => {
  const print = (...args) => cli('examples/chart-bump', args).stdout;
  expect(print('list')).toMatch(/2 +ExternalSecret +external-secrets.io\/v1beta1[\s\S]*0\.17\.0 +Flux HelmRelease/);
  expect(print('guide', 'external-secrets', '--from', '0.9.13', '--to', '0.17.0', '--format', 'markdown')).toContain(
    '```mermaid',
  );
  expect(print('explain', 'upgrade-path')).toBe(readFileSync('docs/rules/upgrade-path.md', 'utf8'));
});

test('--help has examples, and --version is the package version', () => {
  expect(cli('.', ['fix', '--help']).stdout).toContain('Examples:');
  expect(cli('.', ['--version']).stdout.trim()).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

test('a closed pipe leaves the verdict alone', async () => {
  const cwd = directoryWith({ 'db.yaml': stale });
  const child = spawn(process.execPath, [join(dist, 'cli.js'), 'check', ...pinned], { cwd });
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect({ status, errors }).toEqual({ status: 1, errors: [] });
});
