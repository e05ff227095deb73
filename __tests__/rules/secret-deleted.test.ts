import { describe, expect, test } from 'vitest';
import { externalSecret, manifest, secret } from '../support/manifests';
import { contentOf } from '../support/repository';
import {
  certificate,
  chart,
  config,
  consumerOf,
  deployment,
  findingsOfRule,
  kustomization,
  podSpec,
  sealedSecret,
  secretDefinition,
  severities,
  sopsSecret,
  vaultSecret,
} from '../support/secrets';

const found = findingsOfRule('secret-deleted');
const app = { 'secrets/db.yaml': externalSecret(), 'web/web.yaml': consumerOf('db') };
const removal = { 'secrets/db.yaml': null };
const flux = (kind, spec) => manifest('helm.toolkit.fluxcd.io/v2', kind, { name: 'web', spec });

describe('what deletes a Secret', () => {
  test('removing its resource, reported where it is used', async () => {
    expect(await found(app, removal)).toMatchObject([
      { severity: 'error', effect: 'deleted', file: 'web/web.yaml', related: [{ file: 'secrets/db.yaml' }] },
    ]);
  });

  test.each([
    ['a rename', externalSecret(), externalSecret({ name: 'database' })],
    ['a new namespace', externalSecret(), externalSecret({ namespace: 'other' })],
    ['a new target', externalSecret(), externalSecret({ spec: { target: { name: 'database' } } })],
    ['a new Vault destination', vaultSecret({ create: true }), vaultSecret({ create: true, name: 'database' })],
    ['a dropped SopsSecret template', sopsSecret({ name: 'db' }, { name: 'api' }), sopsSecret({ name: 'api' })],
    ['a removed plain Secret', secret(), null],
    ['a removed SealedSecret', sealedSecret(), null],
    ['a finalizer', secretDefinition(), null],
  ])('%s', async (_, before, after) => {
    const operators = { 'external-secrets': '0.18.2', 'sops-secrets-operator': '0.15.0' };
    const findings = await found({ ...app, 'secrets/db.yaml': before }, { 'secrets/db.yaml': after }, { operators });
    expect(severities(findings)).toEqual(['error']);
  });

  test('dropping the file from its kustomization', async () => {
    const base = {
      'db.yaml': externalSecret(),
      'web.yaml': consumerOf('db'),
      'kustomization.yaml': kustomization(['db.yaml', 'web.yaml']),
    };
    expect(severities(await found(base, { 'kustomization.yaml': kustomization(['web.yaml']) }))).toEqual(['error']);
  });

  test('dropping its directory from the kustomization above, unless the consumer goes too', async () => {
    const base = {
      ...app,
      'secrets/kustomization.yaml': kustomization(['db.yaml']),
      'web/kustomization.yaml': kustomization(['web.yaml']),
      'kustomization.yaml': kustomization(['secrets', 'web']),
    };
    expect(severities(await found(base, { 'kustomization.yaml': kustomization(['web']) }))).toEqual(['error']);
    expect(await found(base, { 'kustomization.yaml': kustomization([]) })).toEqual([]);
  });

  test('removing it from one overlay, which leaves the other alone', async () => {
    const overlay = (name) => ({
      [`overlays/${name}/db.yaml`]: externalSecret(),
      [`overlays/${name}/kustomization.yaml`]: kustomization(['../../base', 'db.yaml']),
    });
    const base = {
      'base/web.yaml': consumerOf('db'),
      'base/kustomization.yaml': kustomization(['web.yaml']),
      ...overlay('east'),
      ...overlay('west'),
    };
    const changes = {
      'overlays/west/db.yaml': null,
      'overlays/west/kustomization.yaml': kustomization(['../../base']),
    };
    expect(await found(base, changes)).toMatchObject([{ severity: 'error', overlays: ['overlays/west'] }]);
  });

  test('removing a template whose name is the same expression', async () => {
    const named = (resource) => contentOf(resource).replace('name: db', 'name: {{ .Release.Name }}-db');
    const base = chart({ 'db.yaml': named(externalSecret()), 'web.yaml': named(consumerOf('db')) });
    expect(severities(await found(base, { 'chart/templates/db.yaml': null }))).toEqual(['error']);
  });
});

describe('what does not', () => {
  const kept = { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } };
  const ingress = manifest('networking.k8s.io/v1', 'Ingress', {
    metadata: { annotations: { 'cert-manager.io/cluster-issuer': 'ca' } },
    spec: { tls: [{ secretName: 'db' }] },
  });

  test.each([
    ['moving the file', {}, { ...removal, 'other/db.yaml': externalSecret() }],
    ['removing the consumer too', {}, { ...removal, 'web/web.yaml': null }],
    ['a replacement', {}, { 'secrets/db.yaml': sealedSecret() }],
    [
      'a generator in its place',
      {},
      { ...removal, 'kustomization.yaml': kustomization(['web/web.yaml'], { secretGenerator: [{ name: 'db' }] }) },
    ],
    ['an Ingress that asks for the certificate', {}, { ...removal, 'web/ingress.yaml': ingress }],
    ['a file that stops parsing', {}, { 'secrets/db.yaml': `${String(contentOf(externalSecret()))}  : [\n` }],
    ['ignoring the file', {}, config({ ignore: ['secrets'] })],
    [
      'an orphaned Secret',
      { 'secrets/db.yaml': externalSecret({ spec: { target: { creationPolicy: 'Orphan' } } }) },
      removal,
    ],
    ['a Certificate', { 'secrets/db.yaml': certificate() }, removal],
    ['a resource that is never pruned', { 'secrets/db.yaml': externalSecret({ metadata: kept }) }, removal],
    ['a consumer in another namespace', { 'web/web.yaml': consumerOf('db', { namespace: 'other' }) }, removal],
    ['a consumer of what was never here', { 'web/web.yaml': consumerOf('db-admin') }, removal],
    [
      'an optional reference',
      { 'web/web.yaml': deployment(podSpec({ envFrom: [{ secretRef: { name: 'db', optional: true } }] })) },
      removal,
    ],
    [
      'a ConfigMap of that name',
      { 'web/web.yaml': deployment(podSpec({ envFrom: [{ configMapRef: { name: 'db' } }] })) },
      removal,
    ],
    [
      'another environment',
      { 'web/web.yaml': '', 'prod/web.yaml': consumerOf('db'), 'staging/db.yaml': externalSecret() },
      { ...removal, 'staging/db.yaml': null, 'prod/db.yaml': secret() },
    ],
  ])('%s', async (_, base, changes) => {
    expect(await found({ ...app, ...base }, changes)).toEqual([]);
  });

  test('a prefix that Kustomize also gives to the reference', async () => {
    const listing = (fields) => ({ 'kustomization.yaml': kustomization(['db.yaml', 'web.yaml'], fields) });
    const base = { 'db.yaml': secret(), 'web.yaml': consumerOf('db'), ...listing() };
    expect(await found(base, listing({ namePrefix: 'eu-' }))).toEqual([]);
    expect(severities(await found({ ...base, 'db.yaml': externalSecret() }, listing({ namePrefix: 'eu-' })))).toEqual([
      'error',
    ]);
  });
});

describe('what uses a Secret', () => {
  const volume = (source) =>
    podSpec({ volumeMounts: [{ name: 'files' }] }, { volumes: [{ name: 'files', ...source }] });

  test.each([
    [
      'a volume',
      manifest('apps/v1', 'StatefulSet', { spec: { template: { spec: volume({ secret: { secretName: 'db' } }) } } }),
    ],
    ['a projection', manifest('v1', 'Pod', { spec: volume({ projected: { sources: [{ secret: { name: 'db' } }] } }) })],
    ['a CronJob', manifest('batch/v1', 'CronJob', { spec: { jobTemplate: { spec: consumerOf('db').spec } } })],
    ['a pod spec in a custom kind', manifest('argoproj.io/v1alpha1', 'Rollout', { spec: consumerOf('db').spec })],
    ['an Ingress', manifest('networking.k8s.io/v1', 'Ingress', { spec: { tls: [{ secretName: 'db' }] } })],
    [
      'a Gateway',
      manifest('gateway.networking.k8s.io/v1', 'Gateway', {
        spec: { listeners: [{ tls: { certificateRefs: [{ name: 'db' }] } }] },
      }),
    ],
    ['a service account', manifest('v1', 'ServiceAccount', { imagePullSecrets: [{ name: 'db' }] })],
    ["Flux's valuesFrom", flux('HelmRelease', { valuesFrom: [{ kind: 'Secret', name: 'db' }] })],
    [
      "Flux's secretRef",
      manifest('source.toolkit.fluxcd.io/v1', 'GitRepository', { spec: { secretRef: { name: 'db' } } }),
    ],
    [
      "a store's credential",
      manifest('external-secrets.io/v1', 'ClusterSecretStore', {
        spec: { provider: { vault: { auth: { tokenSecretRef: { name: 'db', namespace: 'shop', key: 'password' } } } } },
      }),
    ],
  ])('%s', async (_, consumer) => {
    expect(severities(await found({ ...app, 'web/web.yaml': consumer }, removal))).toEqual(['error']);
  });

  test('a reference that a patch adds', async () => {
    const base = {
      'secrets/db.yaml': externalSecret(),
      'web/web.yaml': deployment(podSpec()),
      'web/patch.yaml': consumerOf('db'),
      'web/kustomization.yaml': kustomization(['web.yaml'], { patches: [{ path: 'patch.yaml' }] }),
    };
    expect(await found(base, removal)).toMatchObject([{ severity: 'error', file: 'web/patch.yaml' }]);
  });

  test.each([
    ['chart values', { 'web/web.yaml': flux('HelmRelease', { values: { auth: { existingSecret: 'db' } } }) }],
    [
      'a volume that is not mounted',
      {
        'web/web.yaml': deployment(
          podSpec({ volumeMounts: [{ name: 'data' }] }, { volumes: [{ name: 'old', secret: { secretName: 'db' } }] }),
        ),
      },
    ],
    ['a values file', { 'web/web.yaml': { auth: { existingSecret: 'db' } } }],
    ['a consumer whose namespace is not known', { 'web/web.yaml': consumerOf('db', { namespace: null }) }],
    ['a tool that does not prune', config({ gitops: { tool: 'argocd', prune: false } })],
  ])('is a doubt for %s', async (_, files) => {
    expect(severities(await found({ ...app, ...files }, removal))).toEqual(['warning']);
  });
});
