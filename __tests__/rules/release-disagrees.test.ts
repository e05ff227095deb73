import { expect, test } from 'vitest';
import { externalSecret, helmRelease, pinned } from '../support/manifests';
import { checkChange, checkFiles, findingsFor } from '../support/repository';

const eso = 'external-secrets';
const pin = (version) => ({ 'eso.yaml': helmRelease(eso, version) });
const before = { ...pin('0.16.2'), 'db.yaml': externalSecret({ version: 'v1beta1' }) };
const inEnvironment = {
  '.secrets-preflight.yml': { environments: [{ paths: ['db.yaml'], operators: { [eso]: '0.16.2' } }] },
};

test.each([
  ['the config', pinned(eso, '0.16.2'), {}],
  ['an older release in the config', pinned(eso, '0.16.1'), {}],
  ['an environment of the config', inEnvironment, {}],
  ['--operator', {}, { operators: { [eso]: '0.16.2' } }],
])('%s does not hide a bump', async (_, config, options) => {
  const report = await checkChange({ ...before, ...config }, pin('0.17.0'), options);
  expect(findingsFor(report, 'release-disagrees')).toMatchObject([
    { file: 'eso.yaml', severity: 'warning', status: 'new' },
  ]);
  expect(findingsFor(report, 'api-version-unserved')).toMatchObject([{ severity: 'error', status: 'new' }]);
  expect(report.guides).toMatchObject([{ to: '0.17.0' }]);
});

test('a pin that catches up with the config is fine', async () => {
  const report = await checkChange({ ...before, ...pin('0.16.1'), ...pinned(eso, '0.16.2') }, pin('0.16.2'));
  expect(findingsFor(report, 'release-disagrees')).toEqual([]);
});

test('--operator still previews a release beyond the bump', async () => {
  const report = await checkChange({ ...before, ...pin('0.16.1') }, pin('0.16.2'), { operators: { [eso]: '0.17.0' } });
  expect(findingsFor(report, 'release-disagrees')).toEqual([]);
  expect(report.operators).toMatchObject([{ release: '0.17.0' }]);
});

test('without a change the config wins, with a notice', async () => {
  const report = await checkFiles({ ...before, ...pin('0.17.0'), ...pinned(eso, '0.16.2') });
  expect(findingsFor(report, 'release-disagrees')).toMatchObject([
    { file: '.secrets-preflight.yml', severity: 'notice' },
  ]);
  expect(findingsFor(report, 'api-version-unserved')).toEqual([]);
});
