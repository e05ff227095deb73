import { expect, test } from 'vitest';
import { externalSecret, manifest, secret } from '../support/manifests';
import { findingsOn, onRelease } from '../support/validation';

const found = findingsOn('missing-field');

test('a null field is missing, and one with a default is not', async () => {
  const spec = { data: [{ secretKey: 'a', remoteRef: { key: null } }] };
  expect(await found(externalSecret({ spec }), onRelease('0.17.0'))).toMatchObject([
    { message: expect.stringContaining('remoteRef.key') },
  ]);
  expect(await found(manifest('generators.external-secrets.io/v1alpha1', 'Password', { spec: {} }))).toEqual([]);
});

test("a Secret's type needs its keys, in either map", async () => {
  const tls = { type: 'kubernetes.io/tls', data: { 'tls.crt': '' } };
  expect(await found(secret(tls))).toMatchObject([
    { severity: 'error', message: expect.stringContaining('`tls.key`') },
  ]);
  expect(await found(secret({ ...tls, stringData: { 'tls.key': '' } }))).toEqual([]);
});

test('a key with no value is only missing under client-side apply', async () => {
  const blank = secret({ type: 'kubernetes.io/basic-auth', stringData: { password: null } });
  expect(await found(blank)).toMatchObject([{ severity: 'warning' }]);
  expect(await found(blank, { rendered: true })).toMatchObject([{ severity: 'error' }]);
});
