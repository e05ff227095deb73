import { expect, test } from 'vitest';
import { check } from '../../src/run/check';
import { fixFiles, to } from '../support/fixing';
import { manifest } from '../support/manifests';
import { findingsFor } from '../support/repository';
import { findingsOfRule } from '../support/secrets';

const found = findingsOfRule('placeholder-left');
const store = (server) =>
  manifest('external-secrets.io/v1', 'SecretStore', {
    spec: { provider: { vault: { server, auth: { kubernetes: { mountPath: 'kubernetes', role: 'reader' } } } } },
  });

test('finds each setting that a conversion left open', async () => {
  const spec = { backendType: 'vault', vaultRole: 'reader', data: [{ key: 'secret/data/db', name: 'user' }] };
  const old = manifest('kubernetes-client.io/v1', 'ExternalSecret', { spec });
  const { cwd } = await fixFiles({ 'db.yaml': old }, to('external-secrets', '0.17.0', { review: true }));
  const findings = findingsFor(await check({ cwd }), 'placeholder-left');
  expect(findings.map(({ severity, message }) => [severity, message.split(' ')[0]])).toEqual([
    ['error', '`spec.provider.vault.server`'],
    ['error', '`spec.provider.vault.auth.kubernetes.mountPath`'],
  ]);
});

test('passes over a store that its overlay completes', async () => {
  const patch = '[{"op": "replace", "path": "/spec/provider/vault/server", "value": "https://vault.example.com"}]';
  const files = {
    'base/store.yaml': store('https://replace-me.invalid'),
    'base/kustomization.yaml': { resources: ['store.yaml'] },
    'prod/kustomization.yaml': { resources: ['../base'], patches: [{ target: { kind: 'SecretStore' }, patch }] },
  };
  expect(await found(files)).toEqual([]);
});
