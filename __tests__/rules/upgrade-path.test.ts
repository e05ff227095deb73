import { expect, test } from 'vitest';
import { externalSecret, helmRelease } from '../support/manifests';
import { checkChange, findingsFor } from '../support/repository';

const bump = async (chart, from, to, values) => {
  const base = { 'operator.yaml': helmRelease(chart, from), 'db.yaml': externalSecret({ version: 'v1beta1' }) };
  return findingsFor(await checkChange(base, { 'operator.yaml': helmRelease(chart, to, values) }), 'upgrade-path');
};

test.each([
  ['external-secrets', '0.9.13', '0.18.2', 'Stop at 0.16.2'],
  ['external-secrets', '0.4.4', '2.9.0', 'Stop at 0.15.1 and 0.16.2'],
  ['external-secrets', '0.18.2', '0.9.13', 'Stop at 0.16.2'],
  ['cert-manager', 'v0.16.1', 'v1.7.0', 'Stop at 1.5.5'],
  ['cert-manager', 'v1.18.2', 'v1.19.0', 'Go to 1.19.1'],
  ['sops-secrets-operator', '0.8.4', '0.9.0', 'Go to 0.3.2'],
])('%s from %s to %s is reported on the pin', async (chart, from, to, advice) => {
  expect(await bump(chart, from, to)).toMatchObject([
    { file: 'operator.yaml', severity: 'warning', advice: expect.stringContaining(advice) },
  ]);
});

test.each([
  ['external-secrets', '0.15.1', '0.16.0'],
  ['external-secrets', '0.16.0', '2.9.0'],
  ['cert-manager', 'v1.0.0', 'v1.19.1'],
  ['sops-secrets-operator', '0.8.4', '0.9.2'],
])('%s from %s to %s is fine', async (chart, from, to) => {
  expect(await bump(chart, from, to)).toEqual([]);
});

test('a chart that still serves the old version needs no stop', async () => {
  expect(await bump('external-secrets', '0.15.1', '2.9.0', { crds: { unsafeServeV1Beta1: true } })).toEqual([]);
});
