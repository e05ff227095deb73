import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitApply, textOf } from '../support/fixing';
import { externalSecret, manifest } from '../support/manifests';
import { cli, directoryWith, dist, repositoryWith } from '../support/repository';

const fix = ['fix', '--to', 'external-secrets=0.17.0'];
const old = textOf(externalSecret({ version: 'v1beta1' }));
const read = (cwd, file) => readFileSync(join(cwd, file), 'utf8');

test('prints a diff and changes nothing; git applies it from a subdirectory', () => {
  const cwd = join(repositoryWith({ 'apps/a.yaml': old }), 'apps');
  const { status, stdout, stderr } = cli(cwd, fix);
  expect([status, read(cwd, 'a.yaml')], stderr).toEqual([0, old]);
  gitApply(cwd, stdout);
  expect(read(cwd, 'a.yaml')).toBe(old.replace('v1beta1', 'v1'));
  expect(cli(cwd, fix)).toMatchObject({ status: 0, stdout: '', stderr: 'Nothing to fix.\n' });
});

test('--write does what it can, names the rest and exits 1', () => {
  const stuck = manifest('kubernetes-client.io/v1', 'ExternalSecret', {
    name: 'b',
    spec: { backendType: 'vault', dataFrom: ['a'] },
  });
  const cwd = directoryWith({ 'a.yaml': old, 'b.yaml': stuck, 'c.yaml': `${old}  broken: [` });
  const { status, stdout, stderr } = cli(cwd, [...fix, '--write']);
  expect([status, stdout, read(cwd, 'a.yaml')]).toEqual([1, '', old.replace('v1beta1', 'v1')]);
  expect(stderr).toMatch(/b\.yaml\n.*--review[^]*Not read.*\n {2}c\.yaml/);
});

test.each([
  [['--to', 'external-secrets']],
  [['--to', 'nothing=1.0.0']],
  [['--to', 'external-secrets=latest']],
  [['-']],
])('%j is a usage error', (args) =>
  expect(cli(directoryWith(), ['fix', ...args])).toMatchObject({ status: 2, stderr: expect.stringMatching(/^.+\n$/) }),
);

test('a write that runs out of room changes no file and leaves none behind', () => {
  const large = `${old.replace('name: db', 'name: b')}${'# filler\n'.repeat(2000)}`;
  const cwd = directoryWith({ 'a.yaml': old, 'b.yaml': large });
  const command = [process.execPath, join(dist, 'cli.js'), ...fix, '--write'];
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 4 && exec "$@"', 'sh', ...command], {
    cwd,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/b\.yaml cannot be written.*No file was changed/)]);
  expect([readdirSync(cwd), read(cwd, 'a.yaml'), read(cwd, 'b.yaml')]).toEqual([['a.yaml', 'b.yaml'], old, large]);
});
