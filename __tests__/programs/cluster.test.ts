import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { catalogOf } from '../../src/catalog/catalog';
import { readCluster } from '../../src/cluster/read-cluster';
import { UsageError } from '../../src/util/errors';
import { builtInOperators } from '../../src/operators';
import { startApiServer } from '../support/api-server';
import { externalSecretsAt, workload } from '../support/cluster';
import { shippedCrd, verdicts } from '../support/crds';
import { externalSecret, helmRelease, manifest, secret } from '../support/manifests';
import { readerOf } from '../support/readers';
import { checkChange, checkFiles, cli, contentOf, directoryWith, findingsFor } from '../support/repository';

const password = 'correct-horse-battery';
let server;

function kubectl(args, objects?) {
  const { status, stderr } = server.kubectl(args, objects && contentOf(objects));
  expect(status, stderr).toBe(0);
}
const apply = (objects, ...flags) => kubectl(['apply', ...flags, '-f', '-'], objects);

const esoCrd = (kind, release) => shippedCrd(catalogOf('external-secrets'), 'external-secrets.io', kind, release);
function install(...crds) {
  apply(crds, '--server-side');
  kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
}

const templated = (name, version, template = {}) =>
  externalSecret({ name, version, spec: { target: { template: { data: { url: password }, ...template } } } });
const beta = (name, spec = {}) => externalSecret({ name, version: 'v1beta1', spec });
const store = (name, provider) => manifest('external-secrets.io/v1beta1', 'SecretStore', { name, spec: { provider } });
const keyRef = { name: 'credentials', key: 'key' };
const alibaba = {
  regionID: 'cn',
  auth: { secretRef: { accessKeyIDSecretRef: keyRef, accessKeySecretSecretRef: keyRef } },
};
const sealed = (name) => manifest('bitnami.com/v1alpha1', 'SealedSecret', { name, spec: { encryptedData: {} } });
const liveSecret = (name, metadata = {}) => secret({ name, metadata, stringData: { password } });
const ownedBy = (kind, name) => ({
  ownerReferences: [{ apiVersion: 'example.com/v1', kind, name, uid: '1', controller: true }],
});
const tracked = { labels: { 'app.kubernetes.io/instance': 'shop' } };

beforeAll(async () => {
  server = await startApiServer({
    users: ['reader', 'frugal', 'nobody'],
    flagsFor(directory) {
      const rules = [{ level: 'Metadata', users: ['reader'] }];
      writeFileSync(join(directory, 'audit.yaml'), contentOf({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }));
      return [`--audit-policy-file=${directory}/audit.yaml`, `--audit-log-path=${directory}/audit.log`];
    },
  });
  kubectl(['create', 'namespace', 'shop']);
  kubectl(['apply', '-f', 'deploy']);
  kubectl([
    'create',
    'clusterrolebinding',
    'read',
    '--clusterrole=secrets-preflight',
    '--user=reader',
    '--user=frugal',
  ]);
  kubectl(['create', 'clusterrolebinding', 'secrets', '--clusterrole=secrets-preflight-secrets', '--user=reader']);

  // A cluster that began on 0.4.4 and now runs 0.15.1.
  install(esoCrd('ExternalSecret', '0.4.4'));
  apply([templated('old', 'v1alpha1'), templated('forgotten', 'v1alpha1')]);
  install(
    esoCrd('ExternalSecret', '0.15.1'),
    esoCrd('SecretStore', '0.15.1'),
    shippedCrd(catalogOf('sealed-secrets'), 'bitnami.com', 'SealedSecret', '0.24.0'),
  );
  apply([
    externalSecretsAt('0.15.1'),
    workload('sealed', 'bitnami/sealed-secrets-controller:0.30.0', {
      args: ['--token', password],
      env: [{ name: 'A', value: password }],
    }),
    workload('argocd', 'quay.io/argoproj/argocd:v2.14.0'),
    manifest('v1', 'ConfigMap', { name: 'argocd-cm', data: { 'oidc.config': password } }),
    store('by-hand', { alibaba }),
    store('fake', { fake: { data: [{ key: 'a', value: password }] } }),
    liveSecret('plain'),
    liveSecret('invited', { annotations: { 'sealedsecrets.bitnami.com/managed': 'true', note: password } }),
    liveSecret('foreign', ownedBy('Certificate', 'web')),
    liveSecret('own', { ...tracked, ...ownedBy('ExternalSecret', 'own') }),
    liveSecret('labelled', tracked),
  ]);
});
afterAll(() => server?.stop());

const as = (user) => ({ cluster: { kubeconfig: server.kubeconfigFor(user) } });
const pin = (release) => ({ 'eso.yaml': helmRelease('external-secrets', release) });
const bump = (release, files = {}) => checkChange({ ...pin('0.15.1'), ...files }, pin(release), as('reader'));
const messages = (report, rule) => findingsFor(report, rule).map(({ severity, message }) => `${severity}: ${message}`);
const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('with the shipped roles', () => {
  test('the cluster fills in the release, and nothing is forbidden', async () => {
    const report = await checkFiles({ 'db.yaml': externalSecret() }, as('reader'));
    expect(report.operators).toContainEqual(expect.objectContaining({ id: 'external-secrets', release: '0.15.1' }));
    expect(messages(report, 'api-version-unserved')).toEqual(saying(/^error: The CRD in the cluster does not serve/));
    expect(report.notChecked).toEqual([]);
  });

  test('a pin that the change moves is still the target', async () => {
    const report = await bump('0.17.0', { 'db.yaml': beta('db') });
    expect(verdicts(report, 'api-version-unserved')).toEqual(['error refused db.yaml']);
    expect(verdicts(report, 'cluster-differs')).toEqual([]);
  });

  test('no secret value is kept', async () => {
    const state = await readCluster(as('reader').cluster, builtInOperators);
    expect([state.objects.length, state.secrets.length, state.installed.length]).toEqual([4, 5, 4]);
    expect(JSON.stringify(state)).not.toContain(password);
  });

  test('cluster-differs', async () => {
    const files = {
      ...pin('0.14.0'),
      '.secrets-preflight.yml': { gitops: { tool: 'argocd', trackingMethod: 'annotation' } },
      'item.yaml': manifest('onepassword.com/v1', 'OnePasswordItem', { spec: { itemPath: 'vaults/a/items/b' } }),
    };
    expect(messages(await checkFiles(files, as('reader')), 'cluster-differs').sort()).toEqual(
      saying(
        /`label` in the cluster, but `annotation`/,
        /no CRD for OnePasswordItem/,
        /0\.15\.1, but Git pins 0\.14\.0/,
        /0\.30\.0, but the installed SealedSecret CRD is that of 0\.2/,
      ),
    );
  });

  test('stored-value-unsupported', async () => {
    const report = await bump('0.16.2', { 'old.yaml': templated('old', 'v1beta1') });
    expect(verdicts(report, 'stored-value-unsupported')).toEqual(['error fails eso.yaml', 'error fails old.yaml']);
    const mended = await bump('0.16.2', { 'old.yaml': templated('old', 'v1beta1', { engineVersion: 'v2' }) });
    expect(messages(mended, 'stored-value-unsupported')).toEqual(saying(/shop\/forgotten/));
    expect(findingsFor(await bump('0.15.0'), 'stored-value-unsupported')).toEqual([]);
  });

  test('live-object-breaks', async () => {
    const inGit = { 'old.yaml': [templated('old', 'v1beta1'), templated('forgotten', 'v1beta1')] };
    expect(messages(await bump('2.0.0', inGit), 'live-object-breaks')).toEqual(
      saying(/^error: SecretStore shop\/by-hand .*alibaba/, /^warning: SecretStore shop\/fake .*last applied/),
    );
    expect(messages(await bump('0.16.2', inGit), 'live-object-breaks')).toEqual([]);
  });

  test('live-secret-not-adopted', async () => {
    const files = {
      'plain.yaml': sealed('plain'),
      'foreign.yaml': beta('foreign'),
      'harmless.yaml': [sealed('invited'), sealed('absent'), beta('own'), beta('labelled')],
    };
    expect(verdicts(await checkFiles(files, as('reader')), 'live-secret-not-adopted')).toEqual([
      'error fails foreign.yaml',
      'error fails plain.yaml',
    ]);
  });

  test('references are settled from the names and keys of live Secrets', async () => {
    const files = {
      'absent.yaml': readerOf('absent', 'password', {}, { name: 'a' }),
      'key.yaml': readerOf('plain', 'token', {}, { name: 'b' }),
      'harmless.yaml': readerOf('plain'),
    };
    const report = await checkFiles(files, as('reader'));
    expect(verdicts(report, 'reference-unresolved')).toEqual(['warning fails absent.yaml']);
    expect(verdicts(report, 'secret-key-missing')).toEqual(['warning fails key.yaml']);
    expect(JSON.stringify(report)).not.toContain(password);
    expect(findingsFor(await checkFiles(files, as('frugal')), 'reference-unresolved')).toEqual([]);
  });

  test('live-secret-tracked, unless Argo CD tracks by annotation', async () => {
    const orphan = (name) => beta(name, { target: { creationPolicy: 'Orphan', template: { metadata: {} } } });
    const files = { 'labelled.yaml': orphan('labelled'), 'harmless.yaml': [orphan('plain'), beta('own')] };
    expect(verdicts(await checkFiles(files, as('reader')), 'live-secret-tracked')).toEqual([
      'warning deleted labelled.yaml',
    ]);
    apply(
      manifest('v1', 'ConfigMap', { name: 'argocd-cm', data: { 'application.resourceTrackingMethod': 'annotation' } }),
    );
    expect(verdicts(await checkFiles(files, as('reader')), 'live-secret-tracked')).toEqual([]);
  });

  test('stored-version-dropped agrees with the server, before and after its command', async () => {
    const isAccepted = () =>
      server.kubectl(
        ['apply', '--server-side', '--dry-run=server', '-f', '-'],
        contentOf(esoCrd('ExternalSecret', '0.16.2')),
      ).status === 0;
    const found = findingsFor(await bump('0.16.2'), 'stored-version-dropped');
    expect(found).toMatchObject([{ severity: 'error', status: 'new', file: 'eso.yaml' }]);
    expect(isAccepted()).toBe(false);

    expect(spawnSync('sh', ['-c', found[0].command], { env: server.env }).status).toBe(0);
    expect(findingsFor(await bump('0.16.2'), 'stored-version-dropped')).toEqual([]);
    expect(isAccepted()).toBe(true);
  });

  test('long lists are read page by page', async () => {
    const items = Array.from({ length: 520 }, (_, index) => secret({ name: `many-${index}`, namespace: 'default' }));
    kubectl(['create', '--validate=false', '-f', '-'], { apiVersion: 'v1', kind: 'List', items });
    expect((await readCluster(as('reader').cluster, builtInOperators)).secrets).toHaveLength(525);
  });

  test('the audit log holds only reads, and no single Secret', () => {
    const events = readFileSync(join(server.directory, 'audit.log'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(new Set(events.map(({ verb }) => verb))).toEqual(new Set(['get', 'list']));
    const secrets = events.filter(({ objectRef }) => objectRef?.resource === 'secrets');
    expect(new Set(secrets.map(({ verb }) => verb))).toEqual(new Set(['list']));
    expect(secrets.some(({ requestURI }) => requestURI.includes('continue='))).toBe(true);
  });
});

describe('when it cannot read', () => {
  test('a forbidden resource is named, and the rest is checked', async () => {
    const report = await checkFiles({ 'db.yaml': externalSecret() }, as('frugal'));
    expect(report.notChecked).toEqual([
      { file: '(cluster)', reason: 'Secrets could not be listed: access is forbidden' },
    ]);
    expect(verdicts(report, 'api-version-unserved')).toEqual(['error refused db.yaml']);
  });

  test('a kind that it may not read is not taken for absent', async () => {
    const state = await readCluster(as('nobody').cluster, builtInOperators);
    expect(state.unreadKinds).toContain('bitnami.com/SealedSecret');
    expect(state.absentKinds).not.toContain('bitnami.com/SealedSecret');
  });

  const run = (kubeconfig) =>
    cli(directoryWith({ 'db.yaml': externalSecret() }), ['check', '--cluster', '--kubeconfig', kubeconfig]);

  test('bad credentials exit 2', () => {
    expect(run(server.kubeconfigFor('expired', 'wrong'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('refused the credentials'),
    });
  });

  test('a server that stops mid-run ends the run, and then cannot be reached', async () => {
    // The relay stops the server at the second connection, when the first request has been answered.
    const port = Number(new URL(server.url).port);
    const relay = createServer((socket) => {
      if (relay.listenerCount('connection') === 1) relay.on('connection', () => server.server.kill('SIGKILL'));
      const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
      socket
        .on('error', () => onward.destroy())
        .pipe(onward)
        .pipe(socket);
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    onTestFinished(() => void relay.close());
    const config = readFileSync(server.kubeconfig, 'utf8').replace(
      server.url,
      `https://127.0.0.1:${relay.address().port}`,
    );
    const kubeconfig = join(directoryWith({ config }), 'config');

    const error = await checkFiles({}, { cluster: { kubeconfig } }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain('stopped answering');
    expect(run(server.kubeconfig)).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot be reached') });
  });
});
