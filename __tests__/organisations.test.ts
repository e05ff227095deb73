import { symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, fix } from '../src/index';
import { application } from './deploy/support';
import { externalSecret, helmRelease, manifest } from './support/manifests';
import {
  checkChange,
  checkFiles,
  cli,
  contentOf,
  directoryWith,
  findingsFor,
  git,
  repositoryWith,
} from './support/repository';
import { config } from './support/secrets';

const eso = 'external-secrets';
const old = externalSecret({ version: 'v1beta1' });
const broken = externalSecret({ name: 'other', spec: { refreshIntervall: '1h' } });
const errorsIn = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

describe('--with', () => {
  test("an application is judged by the platform's pin, and not for the platform's faults", () => {
    const platform = directoryWith({ 'eso.yaml': helmRelease(eso, '0.17.0'), 'db.yaml': broken });
    const cwd = directoryWith({ 'db.yaml': old });
    const report = JSON.parse(cli(cwd, ['check', '--format', 'json', '--with', platform]).stdout);
    expect(errorsIn(report)).toMatchObject([{ rule: 'api-version-unserved', file: 'db.yaml' }]);
    expect(report.operators).toMatchObject([
      { release: '0.17.0', source: { file: `${relative(cwd, platform)}/eso.yaml` } },
    ]);
    expect(report.summary.resources).toBe(1);
  });

  test('a bump of the platform is judged against the application, whose files are left alone', async () => {
    const shop = repositoryWith({ 'db.yaml': old, 'other.yaml': broken });
    const cwd = repositoryWith({ 'eso.yaml': helmRelease(eso, '0.16.2') }, { 'eso.yaml': helmRelease(eso, '0.17.0') });
    const options = { cwd, base: 'HEAD', with: [shop] };
    expect(errorsIn(await check(options))).toMatchObject([
      { file: `../${basename(shop)}/db.yaml`, status: 'new', fix: null },
    ]);
    expect((await fix(options)).diff).toBe('');
  });

  test('a store that the platform removes is missed by the application', async () => {
    const { kind, name } = externalSecret().spec.secretStoreRef;
    const store = manifest('external-secrets.io/v1', kind, { name, spec: { provider: { fake: { data: [] } } } });
    const shop = directoryWith({ 'db.yaml': externalSecret() });
    const report = await checkChange({ 'store.yaml': store, README: '' }, { 'store.yaml': null }, { with: [shop] });
    expect(errorsIn(report)).toMatchObject([{ rule: 'reference-removed', file: `../${basename(shop)}/db.yaml` }]);
  });

  test("the platform's Application gives the application its cluster and namespace", async () => {
    const to = (name, source) =>
      application(`${source.path ?? eso}-${name}`, source, { destination: { name, namespace: 'web' } });
    const chart = (targetRevision) => ({ chart: eso, repoURL: 'https://charts.example', targetRevision });
    const platform = directoryWith({
      'argo/all.yaml': [
        to('eu', chart('0.17.0')),
        to('us', chart('0.16.2')),
        to('eu', { repoURL: 'https://git.example/acme/shop.git', path: 'deploy' }),
      ],
    });
    const cwd = repositoryWith({ 'deploy/db.yaml': externalSecret({ version: 'v1beta1', namespace: null }) });
    git(cwd, 'remote', 'add', 'origin', 'git@git.example:acme/shop.git');
    expect(errorsIn(await check({ cwd, with: [platform] }))).toMatchObject([
      { rule: 'api-version-unserved', resource: { namespace: 'web' } },
    ]);
  });

  test('a folder of the same repository is refused', async () => {
    await expect(check({ cwd: repositoryWith({ 'apps/db.yaml': old }), with: ['apps'] })).rejects.toThrow(
      'part of this repository',
    );
  });
});

describe('extends', () => {
  const shared = { 'policy/shared.yml': { rules: { 'unknown-field': 'warning' }, ignore: ['vendor'] } };
  const files = { ...shared, 'db.yaml': broken, 'vendor/db.yaml': broken, 'mine/db.yaml': broken };
  const found = async (own) =>
    findingsFor(
      await checkFiles({ ...files, ...config({ extends: 'policy/shared.yml', ...own }) }),
      'unknown-field',
    ).map(({ file, severity }) => `${severity} ${file}`);

  test('lists are joined, and own values win', async () => {
    expect(await found({ ignore: ['mine'] })).toEqual(['warning db.yaml']);
    expect(await found({ rules: { 'unknown-field': 'notice' } })).toEqual(['notice db.yaml', 'notice mine/db.yaml']);
  });

  test('a link is not followed', async () => {
    const cwd = directoryWith(config({ extends: 'shared.yml' }));
    symlinkSync(join(directoryWith({ token: 'private: text' }), 'token'), join(cwd, 'shared.yml'));
    await expect(check({ cwd })).rejects.toThrow('The file to extend is not there');
  });

  test.each([
    [{ extends: 'missing.yml' }, {}, '.secrets-preflight.yml:1: The file to extend is not there'],
    [{ extends: 'https://example.com/shared.yml' }, {}, 'relative path'],
    [
      { extends: 'a.yml' },
      { 'a.yml': { extends: '.secrets-preflight.yml' } },
      'a.yml:1: A shared config cannot extend another',
    ],
    [{ extends: 'a.yml' }, { 'a.yml': { rule: {} } }, 'a.yml:1: rule is not a setting'],
  ])('%j is refused with its cause', async (own, others, message) => {
    await expect(checkFiles({ ...others, ...config(own) })).rejects.toThrow(message);
  });
});

describe('--trust-base', () => {
  const suppressed = (note = '') => `# secrets-preflight: ignore-file unknown-field${note}\n${contentOf(broken)}`;
  const off = { rules: { 'unknown-field': 'off' } };
  const extending = { ...config({ extends: 'shared.yml' }), 'shared.yml': {} };

  test.each([
    ['a rule that is turned off', { README: '' }, { 'db.yaml': broken, ...config(off) }],
    ['an ignored path', config({}), { 'db.yaml': broken, ...config({ ignore: ['db.yaml'] }) }],
    ['an edit of the shared file', extending, { 'db.yaml': broken, 'shared.yml': off }],
    ['a new suppression', { README: '' }, { 'db.yaml': suppressed() }],
  ])('%s counts only without it, and is listed either way', async (_, before, changes) => {
    const [own, trusting] = [
      await checkChange(before, changes),
      await checkChange(before, changes, { trustBase: true }),
    ];
    expect([own.summary.errors, trusting.summary.errors]).toEqual([0, 1]);
    expect([own.policyChanges.length, trusting.policyChanges.length]).toEqual([1, 1]);
  });

  test('a suppression that the base has still counts when its file moves', async () => {
    const report = await checkChange(
      { 'a/db.yaml': suppressed() },
      { 'a/db.yaml': null, 'b/db.yaml': suppressed() },
      { trustBase: true },
    );
    expect(report.summary).toMatchObject({ errors: 0, existing: 0, suppressed: 1 });
  });

  test('a release in the config comes from the change', async () => {
    const on = (release) => config({ operators: { [eso]: release } });
    const report = await checkChange({ ...on('0.16.2'), 'db.yaml': old }, on('0.17.0'), { trustBase: true });
    expect(errorsIn(report)).toMatchObject([{ rule: 'api-version-unserved', status: 'new' }]);
  });

  test.each([
    ['', 1],
    [' --', 1],
    [' -- a field of our fork', 0],
  ])('with requireReason, the note %j leaves %i errors', async (note, errors) => {
    expect((await checkFiles({ ...config({ requireReason: true }), 'db.yaml': suppressed(note) })).summary.errors).toBe(
      errors,
    );
  });
});
