import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { directoryWith } from '../support/repository';

const program = `import { check, fix, guide, render, type Finding } from 'secrets-preflight';
const report = await check({ cwd: 'gitops' });
const findings: readonly Finding[] = report.findings;
// @ts-expect-error The types are real, and not \`any\`.
report.nothing;
const { diff } = await fix({ cwd: 'gitops' });
const { path } = await guide({ cwd: 'gitops', operator: 'external-secrets', from: '0.15.1', to: '0.17.0' });
console.log(JSON.stringify({ rules: findings.map(({ rule }) => rule), diff, path, text: await render(report, 'text') }));
`;

const compilerOptions = {
  strict: true,
  module: 'nodenext',
  types: ['node'],
  typeRoots: [resolve('node_modules/@types')],
};
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

test.each([
  ['a tarball', (cwd) => join(cwd, npm('.', 'pack', '--silent', '--pack-destination', cwd))],
  ['a git URL', () => `git+${pathToFileURL(resolve('.')).href}`],
])('installed from %s, the binary and the typed library do the main job', (_, source) => {
  const cwd = directoryWith({
    'package.json': '{"type":"module"}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'main.ts': program,
  });
  cpSync('examples/chart-bump', join(cwd, 'gitops'), { recursive: true });
  npm(cwd, 'install', '--offline', '--no-audit', source(cwd));
  const run = (command, ...args) => spawnSync(command, args, { cwd, encoding: 'utf8' });
  const binary = join(cwd, 'node_modules/.bin/secrets-preflight');

  expect(run(resolve('node_modules/.bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(run(process.execPath, 'main.js').stdout)).toEqual({
    rules: ['api-version-unserved', 'api-version-unserved'],
    diff: expect.stringContaining('+apiVersion: external-secrets.io/v1\n'),
    path: ['0.15.1', '0.16.2', '0.17.0'],
    text: expect.stringContaining('payments.yaml:1:13'),
  });

  expect(run(binary, 'explain', 'api-version-unserved').stdout).toContain('## Fails');
  expect(run(binary, 'check', 'gitops').status).toBe(1);
  expect(run(binary, 'fix', 'gitops', '--write').status).toBe(0);
  expect(run(binary, 'check', 'gitops').status).toBe(0);
});
