import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gitApply, textOf } from '../support/fixing';
import { externalSecret, helmRelease, manifest } from '../support/manifests';
import { cli, commit, directoryWith, dist, repositoryWith } from '../support/repository';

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
  [['--to', 'external-secrets=newest']],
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

test('with no release known, it says how to name one', () =>
  expect(cli(directoryWith({ 'a.yaml': old }), ['fix'])).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('`--to external-secrets=RELEASE`'),
  }));

test('a secret resource that cannot be read is not a success', () =>
  expect(cli(directoryWith({ 'a.yaml': `${old}  broken: [` }), fix).status).toBe(1));

test.each([
  ['0.9.1', '1h30m', '90m'],
  ['0.9.1', '30d', '720h'],
  ['0.10.0', '30d', '30d'],
  ['0.4.2', '1h30m', '1h30m'],
])('for Vault Secrets Operator %s, a ttl of %s becomes %s', (release, ttl, expected) => {
  const spec = { mount: 'pki', role: 'web', ttl, destination: { name: 'db', create: true } };
  const cwd = directoryWith({ 'a.yaml': manifest('secrets.hashicorp.com/v1beta1', 'VaultPKISecret', { spec }) });
  cli(cwd, ['fix', '--to', `vault-secrets-operator=${release}`, '--write']);
  expect(read(cwd, 'a.yaml')).toContain(`ttl: ${expected}\n`);
});

test('a PushSecret that a search and replace moved goes back to its only version', () => {
  const spec = { secretStoreRefs: [{ name: 'vault' }], selector: { secret: { name: 'db' } } };
  const cwd = directoryWith({ 'a.yaml': manifest('external-secrets.io/v1', 'PushSecret', { spec }) });
  expect(cli(cwd, fix).stdout).toContain('+apiVersion: external-secrets.io/v1alpha1');
});

test('the command that a report gives mends what only the change shows', () => {
  const spec = { secretName: 'db', issuerRef: { name: 'ca' }, dnsNames: ['db.example'] };
  const cwd = repositoryWith({
    'a.yaml': manifest('cert-manager.io/v1', 'Certificate', { spec }),
    'pin.yaml': helmRelease('cert-manager', 'v1.17.0'),
  });
  commit(cwd, { 'pin.yaml': helmRelease('cert-manager', 'v1.18.0') });
  const [, command] = /`secrets-preflight (fix .*?)` mends/.exec(cli(cwd, ['check', '--base', 'HEAD~']).stdout);
  cli(cwd, command.split(' '));
  expect(read(cwd, 'a.yaml')).toContain('rotationPolicy: Never');
});
