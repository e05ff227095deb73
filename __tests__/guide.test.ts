import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogOf } from '../src/catalog/catalog';
import { guide } from '../src/run/upgrade-guide';
import { builtInOperators } from '../src/operators';
import { renderGuide } from '../src/report';
import { externalSecret, helmRelease, manifest } from './support/manifests';
import { checkChange, directoryWith } from './support/repository';

const guideFor = (files, from, to, operator = 'external-secrets') =>
  guide({ cwd: directoryWith(files), operator, from, to });
const stepsOf = ({ stages }) => stages.flatMap(({ steps }) => steps);
const textOf = (result) => JSON.stringify(result.stages);

test('a harmless bump gets one line', async () => {
  expect(await guideFor({ 'db.yaml': externalSecret() }, '2.8.0', '2.9.0')).toMatchObject({
    risk: 'harmless',
    stages: [],
    dangers: [],
  });
});

test('manifests are converted at each stop, before the next bump', async () => {
  const result = await guideFor({ 'db.yaml': externalSecret({ version: 'v1alpha1' }) }, '0.4.4', '2.9.0');
  expect(result).toMatchObject({ risk: 'breaking', path: ['0.4.4', '0.15.1', '0.16.2', '2.9.0'] });
  expect(result.stages.map(({ title }) => title)).toEqual([
    'Upgrade to 0.15.1',
    'Convert the manifests while 0.15.1 runs',
    'Prepare the cluster for 0.16.2',
    'Upgrade to 0.16.2',
    'Convert the manifests while 0.16.2 runs',
    'Upgrade to 2.9.0',
  ]);
  expect(stepsOf(result).filter(({ commands }) => commands?.[0].includes(' fix '))).toMatchObject([
    { commands: ['secrets-preflight fix --to external-secrets=0.15.1 --write'], files: ['db.yaml'] },
    { commands: ['secrets-preflight fix --to external-secrets=0.16.2 --write'], files: ['db.yaml'] },
  ]);
});

test('the pinned release is where it starts', async () => {
  const files = {
    'operator.yaml': helmRelease('external-secrets', '0.16.2'),
    'db.yaml': externalSecret({ version: 'v1beta1' }),
  };
  const result = await guideFor(files, undefined, '0.17.0');
  expect(result.from).toBe('0.16.2');
  expect(stepsOf(result).at(-1).files).toEqual(['operator.yaml']);
  await expect(guideFor({}, undefined, '0.17.0')).rejects.toThrow('--from');
});

test('a downgrade moves the storage version back first', async () => {
  const result = await guideFor({ 'db.yaml': externalSecret() }, '0.18.2', '0.9.13');
  expect(result.path).toEqual(['0.18.2', '0.16.2', '0.9.13']);
  expect(textOf(result)).toMatch(/from `v1` to `v1beta1`.*\/storage.*Go back to 0.9.13/);
});

test('a repository with no resources is not called safe', async () => {
  const { guides } = await checkChange(
    { 'operator.yaml': helmRelease('external-secrets', '0.16.2') },
    { 'operator.yaml': helmRelease('external-secrets', '0.17.0') },
  );
  expect(guides).toMatchObject([{ risk: 'unchecked', verdict: expect.stringContaining('none were checked') }]);
  expect(textOf(guides[0])).toContain('does not serve `v1beta1`');
});

test('only the environment that moves is in the guide', async () => {
  const environment = (name) => ({
    [`${name}/operator.yaml`]: helmRelease('external-secrets', '0.16.2'),
    [`${name}/db.yaml`]: externalSecret({ version: 'v1beta1' }),
  });
  const { guides } = await checkChange(
    { ...environment('staging'), ...environment('production') },
    { 'staging/operator.yaml': helmRelease('external-secrets', '0.17.0') },
  );
  expect(stepsOf(guides[0]).flatMap(({ files }) => files)).toEqual(['staging/db.yaml', 'staging/operator.yaml']);
});

test('what the new release breaks comes before the bump', async () => {
  const spec = { stringDataFrom: { secretsManagerSecretRef: { secretId: 'db' } } };
  const result = await guideFor(
    { 'db.yaml': manifest('mumoshu.github.io/v1alpha1', 'AWSSecret', { spec }) },
    '0.3.3',
    '0.4.0',
    'aws-secret-operator',
  );
  expect(result.risk).toBe('breaking');
  expect(result.stages[0].steps).toMatchObject([{ text: expect.stringContaining('versionId'), files: ['db.yaml'] }]);
  expect(result.stages[0].steps[0].commands).toEqual([expect.stringContaining('aws secretsmanager')]);
});

test('a broken release is replaced by the next good one', async () => {
  const result = await guideFor({}, '0.2.2', '0.3.0', 'sops-secrets-operator');
  expect(result).toMatchObject({ path: ['0.2.2', '0.3.2'], verdict: expect.stringMatching(/^Go to 0.3.2 instead/) });
});

test('resources of the retired operator get the hand-over', async () => {
  const old = manifest('kubernetes-client.io/v1', 'ExternalSecret', {
    spec: { backendType: 'secretsManager', dataFrom: ['db'] },
  });
  expect(textOf(await guideFor({ 'db.yaml': old }, undefined, '2.9.0'))).toContain('--cascade=orphan');
});

test('any two releases of any operator have a guide', async () => {
  const cwd = directoryWith({ 'db.yaml': externalSecret({ version: 'v1beta1' }) });
  const moves = fc.constantFrom(...builtInOperators.filter(({ upstream }) => upstream)).chain(({ id }) => {
    const release = fc.constantFrom(...catalogOf(id).releases);
    return fc.record({ operator: fc.constant(id), from: release, to: release });
  });
  await fc.assert(
    fc.asyncProperty(moves, async (move) => {
      const result = await guide({ cwd, ...move });
      expect(result.path[0]).toBe(move.from);
      expect(result.verdict).toMatch(/\.$/);
      expect(textOf(result)).not.toMatch(/undefined|\[object/);
    }),
    { seed: 6, numRuns: 120 },
  );
});

test('a downgrade gives the command where there is a conversion back, and says so where there is none', async () => {
  const steps = stepsOf(await guideFor({ 'db.yaml': externalSecret() }, '0.17.0', '0.4.4'));
  expect(steps.filter(({ text }) => text.startsWith('Convert'))).toMatchObject([
    { commands: ['secrets-preflight fix --to external-secrets=0.15.1 --write'] },
    { text: expect.stringContaining('`v1alpha1` by hand') },
  ]);
  expect(steps.flatMap(({ commands = [] }) => commands).filter((line) => line.includes(' fix '))).toHaveLength(1);
});

test('a field that moves within an API version merges with the bump, not before it', async () => {
  const secret = manifest('secretmanager.cnrm.cloud.google.com/v1beta1', 'SecretManagerSecret', {
    spec: { replication: { automatic: true }, topics: [{ name: 'rotation' }] },
  });
  const { stages, dangers } = await guideFor({ 'db.yaml': secret }, '1.84.0', '1.85.0', 'config-connector');
  expect(stages).toMatchObject([
    { steps: [{}, { commands: ['secrets-preflight fix --to config-connector=1.85.0 --write'], files: ['db.yaml'] }] },
  ]);
  expect(dangers).toEqual([]);
});

test('Secrets that the new release deletes are a danger, and are seen to before it starts', async () => {
  const result = await guideFor({}, '0.2.2', '0.21.1', 'sops-secrets-operator');
  expect(result.dangers[0].text).toContain('0.15.0');
  expect(textOf(result)).toMatch(/From 0\.15\.0.*starts the new operator/);
});

test('what is wrong with a broken release is no step on the way to the good one', async () => {
  const definition = manifest('secrets-manager.tuenti.io/v1alpha1', 'SecretDefinition', {
    spec: { name: 'db', keysMap: { password: { path: 'db', key: 'password' } } },
  });
  const result = await guideFor({ 'db.yaml': definition }, '1.1.0', '2.0.0', 'tuenti-secrets-manager');
  expect(result.stages.map(({ title }) => title)).toEqual(['Upgrade to 2.0.1']);
});

test('where pins differ, each is moved only by the hops that it has ahead', async () => {
  const releases = { prod: '0.10.0', middle: '0.16.2', newest: '0.18.2' };
  const files = Object.fromEntries(
    Object.entries(releases).map(([name, release]) => [
      `${name}/operator.yaml`,
      helmRelease('external-secrets', release),
    ]),
  );
  const pinsMoved = async (to) =>
    stepsOf(await guideFor(files, undefined, to)).flatMap(({ text, files }) =>
      text.startsWith('Set the') ? [files] : [],
    );
  expect(await pinsMoved('0.17.0')).toEqual([['prod/operator.yaml'], ['middle/operator.yaml', 'prod/operator.yaml']]);
  expect((await guideFor(files, undefined, '0.9.0')).from).toBe('0.18.2');
});

test.each([
  ['0.17.0', '0.17.0', 'v1', 'the same release'],
  ['0.17.0', '0.18.0', 'v1beta1', '`v1beta1` is refused already, in 1 resource'],
  ['2.9.0', '9.0.0', 'v1', 'Nothing on record'],
])('from %s to %s with %s, one line does not call it all sound', async (from, to, version, words) => {
  const result = await guideFor({ 'db.yaml': externalSecret({ version }) }, from, to);
  expect(result).toMatchObject({ stages: [], verdict: expect.stringContaining(words) });
});

test('a path with stops is drawn in each form', async () => {
  const result = await guideFor({}, '0.10.0', '0.17.0');
  for (const format of ['text', 'markdown'])
    expect(await renderGuide(result, format)).toMatch(/```mermaid\nflowchart LR\n.*stop at 0\.16\.2/);
});

test('a revert is not offered where the way back has an order of its own', async () => {
  const { rollBack } = await guideFor({}, '0.21.1', '0.2.2', 'sops-secrets-operator');
  expect(rollBack[0].commands).toEqual(['secrets-preflight guide sops-secrets-operator --from 0.2.2 --to 0.21.1']);
});
