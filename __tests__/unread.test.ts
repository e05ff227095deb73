import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readYaml } from '../src/manifests/yaml/read-yaml';
import { check } from '../src/run/check';
import { SourceFile } from '../src/tree/source-file';
import { limits } from '../src/util/limits';
import { externalSecret, helmRelease, manifest } from './support/manifests';
import { checkFiles, cli, commit, directoryWith, dist, git, repositoryWith, write } from './support/repository';

const old = externalSecret({ version: 'v1beta1' });
const misspelt = externalSecret({ spec: { refreshIntervall: '1h' } });
const pin = (release) => helmRelease('external-secrets', release);
const errorsIn = ({ findings }) =>
  findings
    .filter(({ severity, status }) => severity === 'error' && status === 'new')
    .map(({ rule, file }) => [rule, file]);

function link(cwd, path, target) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  symlinkSync(target, join(cwd, path));
}

describe('a sparse checkout', () => {
  function sparse() {
    const cwd = repositoryWith({ 'infra/eso.yaml': pin('0.16.2'), 'apps/db.yaml': old });
    git(cwd, 'sparse-checkout', 'set', 'infra');
    write(cwd, { 'infra/eso.yaml': pin('0.17.0') });
    return cwd;
  }

  test('is judged whole', async () => {
    expect(errorsIn(await check({ cwd: sparse(), base: 'HEAD' }))).toEqual([['api-version-unserved', 'apps/db.yaml']]);
  });

  test('of a partial clone names what it lacks, and downloads nothing', async () => {
    const cwd = sparse();
    git(cwd, 'config', 'remote.origin.promisor', 'true');
    const { notChecked } = await check({ cwd, base: 'HEAD' });
    expect(notChecked).toContainEqual({ file: 'apps/db.yaml', reason: 'it is outside the sparse checkout' });
  });
});

test('a submodule is named', async () => {
  const cwd = repositoryWith({ 'README.md': 'shop' });
  git(cwd, 'update-index', '--add', '--cacheinfo', `160000,${git(cwd, 'rev-parse', 'HEAD')},apps`);
  expect((await check({ cwd })).notChecked).toEqual([{ file: 'apps', reason: 'it is a submodule' }]);
});

test.each([
  ['Git LFS', `version https://git-lfs.github.com/spec/v1\noid sha256:${'1'.repeat(64)}\nsize 123\n`],
  ['git-crypt', Buffer.from('\0GITCRYPT\0\x01\xc8', 'latin1')],
])('a file that %s stands in for is named', async (tool, content) => {
  const { notChecked } = await checkFiles({ 'db.yaml': content, 'logo.png': content });
  expect(notChecked).toEqual([{ file: 'db.yaml', reason: expect.stringContaining(tool) }]);
});

describe('a link inside the tree', () => {
  const clusters = { 'clusters/staging/eso.yaml': pin('0.16.2'), 'clusters/prod/eso.yaml': pin('0.16.2') };

  test('to a file has it judged at the link too', async () => {
    const cwd = repositoryWith({ ...clusters, 'clusters/staging/db.yaml': old });
    link(cwd, 'clusters/prod/db.yaml', '../staging/db.yaml');
    commit(cwd);
    expect((await check({ cwd })).findings.map(({ rule }) => rule)).not.toContain('two-writers');
    write(cwd, { 'clusters/prod/eso.yaml': pin('0.17.0') });
    expect(errorsIn(await check({ cwd, base: 'HEAD' }))).toEqual([
      ['api-version-unserved', 'clusters/staging/db.yaml'],
    ]);
  });

  test('to a folder is named, if secret resources are in it', async () => {
    const cwd = repositoryWith({ ...clusters, 'clusters/staging/apps/db.yaml': old, 'docs/index.md': 'shop' });
    link(cwd, 'clusters/prod/apps', '../staging/apps');
    link(cwd, 'manual', 'docs');
    commit(cwd);
    expect((await check({ cwd })).notChecked.map(({ file }) => file)).toEqual(['clusters/prod/apps']);
  });
});

test.each([
  ['a .gitkeep', { '.gitignore': 'out/*.yaml\n', 'out/.gitkeep': '' }, {}],
  ['a .gitignore of its own', { 'out/.gitignore': '*\n!.gitignore\n' }, {}],
  [
    'a tracked manifest',
    { '.gitignore': 'out/db.yaml\n', 'out/a.yaml': externalSecret({ name: 'a' }) },
    { rendered: true },
  ],
])('a named folder of ignored files is read, and is new, with %s in it', async (_, files, options) => {
  const cwd = repositoryWith(files, { 'out/db.yaml': misspelt });
  expect(errorsIn(await check({ cwd, paths: ['out'], base: 'HEAD', ...options }))).toEqual([
    ['unknown-field', 'out/db.yaml'],
  ]);
  expect(errorsIn(await check({ cwd }))).toEqual([]);
});

test.each([
  ['a kustomization lists', 'db.yaml.enc', { 'kustomization.yaml': { resources: ['db.yaml.enc'] } }, 1],
  ['nothing lists', 'db.yaml.enc', { 'kustomization.yaml': { resources: [] } }, 0],
  ['is a template of a chart', 'templates/db.txt', { 'Chart.yaml': { name: 'shop', version: '1.0.0' } }, 1],
  ['is the notes of a chart', 'templates/NOTES.txt', { 'Chart.yaml': { name: 'shop', version: '1.0.0' } }, 0],
])('a file with another extension that %s', async (_, path, files, errors) => {
  expect(errorsIn(await checkFiles({ ...files, [path]: misspelt }))).toHaveLength(errors);
});

test('empty standard input stops the run, and a build of comments does not', () => {
  const piped = (input) => cli(directoryWith(), ['check', '-'], { input });
  expect(piped('\n')).toMatchObject({ status: 2, stderr: expect.stringContaining('Standard input is empty') });
  expect(piped('---\n# Source: shop/templates/db.yaml\n').status).toBe(0);
});

test('an unparsable file is named when its rule is off', async () => {
  const files = { 'db.yaml': 'apiVersion: v1\nkind: Secret\ndata: [\n' };
  const off = { '.secrets-preflight.yml': { rules: { 'invalid-yaml': 'off' } } };
  expect((await checkFiles({ ...files, ...off })).notChecked).toEqual([
    { file: 'db.yaml', reason: 'it is not valid YAML' },
  ]);
  expect((await checkFiles(files)).notChecked).toEqual([]);
});

test.each([
  ['rules: [\n', 'a quote or a bracket that opens here is not closed'],
  ['ignore: [a]\nignore: [b]\n', 'this key is written twice'],
])('the config %j is refused in its own name', async (config, reason) => {
  await expect(checkFiles({ '.secrets-preflight.yml': config })).rejects.toThrow(
    `The config is not valid YAML: ${reason}.`,
  );
});

test('the pre-commit hook judges what is staged, and nothing else', () => {
  const hook = readFileSync('.pre-commit-hooks.yaml', 'utf8');
  const args = [.../entry: dist\/cli.js (.*)/.exec(hook)[1].split(' '), '--base', 'HEAD'];
  const cwd = repositoryWith({ 'db.yaml': externalSecret() }, { 'draft.yaml': misspelt, 'db.yaml': misspelt });
  expect(cli(cwd, args).status).toBe(0);
  git(cwd, 'add', 'db.yaml');
  write(cwd, { 'db.yaml': externalSecret() });
  expect(cli(cwd, args)).toMatchObject({ status: 1, stdout: expect.not.stringContaining('draft.yaml') });
});

test('an interrupted --write converts every file, and leaves no copy', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `app-${index}`);
  const cwd = repositoryWith(
    Object.fromEntries(names.map((name) => [`apps/${name}.yaml`, externalSecret({ version: 'v1beta1', name })])),
  );
  const child = spawn(process.execPath, [join(dist, 'cli.js'), 'fix', '--write', '--to', 'external-secrets=0.17.0'], {
    cwd,
  });
  const watcher = watch(join(cwd, 'apps')).once('change', () => child.kill('SIGINT'));
  await once(child, 'close');
  watcher.close();
  expect(git(cwd, 'ls-files', '--others')).toBe('');
  expect(git(cwd, 'diff', '--name-only').split('\n')).toHaveLength(names.length);
});

test('no patch is printed in a folder from which git would apply half of it', () => {
  const patch = '[{"op": "replace", "path": "/spec/data/0/remoteRef/key", "value": "prod/db"}]';
  const target = { group: 'external-secrets.io', version: 'v1beta1', kind: 'ExternalSecret' };
  const cwd = repositoryWith({
    'base/db.yaml': old,
    'base/kustomization.yaml': { resources: ['db.yaml'] },
    'prod/kustomization.yaml': { resources: ['../base'], patches: [{ target, patch }] },
  });
  const args = ['fix', '--to', 'external-secrets=0.17.0'];
  expect(cli(join(cwd, 'base'), args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('../prod/'),
  });
  expect(cli(cwd, [...args, 'base']).stdout).toContain('prod/kustomization.yaml');
});

test.each([
  ['Helm', 'helm', 'review'],
  ['kubectl', 'kubectl', 'safe'],
])('under %s (%s) a respelling is %s', async (_, tool, fix) => {
  const { findings } = await checkFiles({
    '.secrets-preflight.yml': { gitops: { tool } },
    'db.yaml': externalSecret({ spec: { target: { Name: 'db-v2' } } }),
  });
  expect(findings).toMatchObject([{ rule: 'unknown-field', fix }]);
});

test('an object with very many mistakes is judged up to a limit, and that is said', async () => {
  const spec = Object.fromEntries(Array.from({ length: limits.objectViolations + 9 }, (_, index) => [`x${index}`, 1]));
  const { summary, notChecked } = await checkFiles({ 'db.yaml': externalSecret({ spec }) });
  expect([summary.errors, notChecked.length]).toEqual([limits.objectViolations, 1]);
});

test('a file is read up to the limit of documents', () => {
  const { documents, flaws } = readYaml(SourceFile.of('a.yaml', 'a: 1\n---\n'.repeat(limits.fileDocuments + 2)));
  expect([documents.length, flaws.map(({ rule }) => rule)]).toEqual([limits.fileDocuments, ['over-limit']]);
});

test('a CRD with a type that does not exist hides nothing else', async () => {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'mapping' } } } };
  const crd = manifest('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
    name: 'externalsecrets.external-secrets.io',
    spec: {
      group: 'external-secrets.io',
      names: { kind: 'ExternalSecret', plural: 'externalsecrets' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
  const report = await checkFiles({ 'crd.yaml': crd, 'db.yaml': externalSecret({ extra: 1 }) });
  expect(errorsIn(report)).toContainEqual(['unknown-field', 'db.yaml']);
});
