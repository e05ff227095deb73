import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { placesOf } from '../src/report/guide-wording';
import { guide } from '../src/run/upgrade-guide';
import { fixFiles, to } from './support/fixing';
import { clusterStore, oldResources } from './support/hand-overs';
import { externalSecret, helmRelease, manifest } from './support/manifests';
import { generating } from './support/operator-manifests';
import { checkChange, cli, commit, directoryWith, repositoryWith } from './support/repository';

const guideIn = (files, options) => guide({ cwd: directoryWith(files), operator: 'external-secrets', ...options });
const commandsOf = ({ steps }) => steps.flatMap(({ commands = [] }) => commands);
const eso = (release) => ({ 'eso.yaml': helmRelease('external-secrets', release) });

test('from 0.9 to 2.9, each pull request is made by one command and checks clean', async () => {
  const files = { ...eso('0.9.20'), 'db.yaml': externalSecret({ version: 'v1beta1' }) };
  const cwd = repositoryWith({
    ...files,
    'aws.yaml': { ...oldResources['aws-secret-operator'].resource, metadata: { name: 'aws' } },
  });
  const { stages } = await guide({ cwd, operator: 'external-secrets', to: '2.9.0' });
  const changed = stages
    .filter(({ where }) => where === 'pull request')
    .map((stage) => {
      expect(commandsOf(stage)).toHaveLength(1);
      const { status, stderr } = cli(cwd, commandsOf(stage)[0].split(' ').slice(1));
      expect(status, stderr).toBe(0);
      const { summary } = JSON.parse(cli(cwd, ['check', '--base', 'HEAD', '--format', 'json']).stdout);
      expect(summary).toMatchObject({ errors: 0, warnings: 0 });
      commit(cwd);
      const text = (file) => readFileSync(join(cwd, file), 'utf8');
      return [
        /version: (\S+)/.exec(text('eso.yaml'))[1],
        /\/(v\w+)/.exec(text('db.yaml'))[1],
        /AWSSecret/.test(text('aws.yaml')),
      ];
    });
  expect(changed).toEqual([
    ['0.16.2', 'v1beta1', true],
    ['0.16.2', 'v1', true],
    ['2.9.0', 'v1', true],
  ]);
}, 120_000);

test('a pull request that converts and skips a stop is still told to convert at the stop', async () => {
  const { guides } = await checkChange(
    { ...eso('0.10.0'), 'db.yaml': externalSecret({ version: 'v1beta1' }) },
    { ...eso('0.18.2'), 'db.yaml': externalSecret() },
  );
  expect(guides[0].stages.map(({ title }) => title)).toContain('Convert the manifests while 0.16.2 runs');
});

test('a guide says that converting runs a generator again', async () => {
  const result = await guideIn({ 'db.yaml': generating({}, { version: 'v1beta1' }) }, { from: '0.16.2', to: '0.17.0' });
  expect(commandsOf(result.stages[0])).toEqual(['secrets-preflight fix --to external-secrets=0.16.2 --review --write']);
  expect(result.stages[0].steps[1].text).toContain('runs its generator again');
});

test('a resource that is not applied is not said to be absent', async () => {
  const files = { 'app/kustomization.yaml': { resources: [] }, 'app/db.yaml': externalSecret() };
  expect((await guideIn(files, { from: '2.8.0', to: '2.9.0' })).verdict).toContain('It has 1 resource here');
});

test('the note that applies is the verdict, and CRDs that stay as they are go unmentioned', async () => {
  const item = manifest('onepassword.com/v1', 'OnePasswordItem', { spec: { itemPath: 'vaults/a/items/b' } });
  const result = await guideIn({ 'db.yaml': item }, { operator: 'onepassword-operator', from: '1.10.0', to: '1.10.1' });
  expect(result).toMatchObject({ verdict: expect.stringContaining("an item's URLs become keys"), dangers: [] });
});

test('many files are told by their folders', () => {
  const inFolder = (folder, amount) => Array.from({ length: amount }, (_, index) => `${folder}/app-${index}/db.yaml`);
  expect(placesOf([...inFolder('k8s/apps', 90), ...inFolder('k8s/infra', 9), 'k8s/db.yaml'])).toEqual([
    '90 files in k8s/apps/',
    '9 files in k8s/infra/',
    'k8s/db.yaml',
  ]);
});

describe('`latest`', () => {
  const files = (release) => ({ ...eso(release), 'db.yaml': externalSecret() });

  test('is the newest release on record', async () => {
    expect(await guideIn(files('2.8.0'), { to: 'latest' })).toMatchObject({ to: '2.9.0', risk: 'harmless' });
  });

  test('never leads back from a later one', async () => {
    expect(await guideIn(files('9.1.0'), { to: 'latest' })).toMatchObject({ to: '9.1.0', stages: [] });
    expect(cli(directoryWith(files('9.1.0')), ['fix', '--to', 'external-secrets=latest', '--bump']).stdout).toBe('');
  });
});

test('a bump past the catalog is quiet, and says what is not known', async () => {
  const { findings, guides } = await checkChange({ ...eso('9.1.0'), 'db.yaml': externalSecret() }, eso('9.2.0'));
  expect(findings).toEqual([]);
  expect(guides).toMatchObject([{ stages: [], verdict: expect.stringContaining('The record ends at') }]);
});

describe('--bump', () => {
  const bump = (files, operator, release) => fixFiles(files, to(operator, release, { bump: true }));

  test("writes the chart's version where that is numbered apart", async () => {
    const { text } = await bump({ 'a.yaml': helmRelease('sealed-secrets', '2.17.3') }, 'sealed-secrets', '0.38.4');
    expect(text('a.yaml')).toContain('version: 2.19.1');
  });

  test('leaves an environment that is further on', async () => {
    const files = {
      'prod/a.yaml': helmRelease('external-secrets', '0.10.0'),
      'dev/a.yaml': helmRelease('external-secrets', '0.18.2'),
    };
    const cwd = directoryWith(files);
    cli(cwd, ['fix', '--to', 'external-secrets=0.16.2', '--bump', '--write']);
    const { stdout } = cli(cwd, ['fix', '--to', 'external-secrets=0.16.2', '--bump']);
    expect(readFileSync(join(cwd, 'prod/a.yaml'), 'utf8')).toContain('0.16.2');
    expect(readFileSync(join(cwd, 'dev/a.yaml'), 'utf8')).toContain('0.18.2');
    expect(stdout).toBe('');
  });

  test.each(['0.10.x', '^0.10.0', '>=0.10.0 <0.10.1'])('leaves the range %s to you', async (range) => {
    const { plan, reasons } = await bump(eso(range), 'external-secrets', '0.16.2');
    expect(plan.files).toEqual([]);
    expect(reasons).toContain('by hand');
  });
});

describe('a hand-over', () => {
  const sealed = oldResources['sealed-secrets'];

  test('copies a Secret whose values differ between environments on each cluster apart', async () => {
    const { stages } = await guideIn(
      {
        'store.yaml': clusterStore,
        'staging/db.yaml': sealed.resource,
        'prod/db.yaml': { ...sealed.resource, spec: sealed.patch },
      },
      { from: 'sealed-secrets', to: '2.9.0' },
    );
    const own = stages.at(-1).steps.filter(({ text }) => text.startsWith('Only on the cluster'));
    expect(new Set(own.flatMap(({ commands }) => commands)).size).toBe(2);
  });

  test('is offered by name when nothing is pinned', async () => {
    await expect(guideIn({ 'db.yaml': sealed.resource }, { to: '2.9.0' })).rejects.toThrow('--from sealed-secrets');
  });

  test('deletes no object that it cannot convert', async () => {
    const { resource } = oldResources['tuenti-secrets-manager'];
    const keysMap = { a: { path: 'a', key: 'a', encoding: 'hex' } };
    const stuck = { ...resource, metadata: { name: 'stuck', namespace: 'shop' }, spec: { name: 'stuck', keysMap } };
    const { stages, verdict } = await guideIn({ 'db.yaml': resource, 'stuck.yaml': stuck }, { to: '2.9.0' });
    expect(verdict).toContain('those in 1 file cannot');
    expect(commandsOf(stages.at(-1)).join()).toContain('shop/db');
    expect(commandsOf(stages.at(-1)).join()).not.toContain('stuck');
  });
});
