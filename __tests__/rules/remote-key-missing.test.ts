import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '../../src/util/limits';
import { manifest } from '../support/manifests';
import { checkChange, checkFiles, directoryWith, findingsFor } from '../support/repository';
import { cliAsync, freePort, listen } from '../support/servers';
import { fetching, fetchingKey, googleMock, sendJson, storeEnvironment, storeWith } from '../support/stores';

const options = { stores: ['store'], operators: { 'external-secrets': '2.9.0' } };
const [on, off, gone] = ['ENABLED', 'DISABLED', 'DESTROYED'];
const secrets = { db: [gone, off, on, on, on], empty: [], paused: [on, off], private: 403 };
const google = (more = {}) => ({ 'store.yaml': storeWith({ gcpsm: { projectID: 'shop', ...more } }) });

async function use(starting) {
  const server = await starting;
  onTestFinished(server.close);
  for (const [name, value] of Object.entries(storeEnvironment(server.url))) vi.stubEnv(name, value);
  return server;
}
afterEach(() => vi.unstubAllEnvs());

const foundIn = (report) =>
  findingsFor(report, 'remote-key-missing').map(({ severity, message }) => `${severity}: ${message}`);
const reasonsIn = ({ notChecked }) => notChecked.map(({ reason }) => reason);

describe('Google Secret Manager', () => {
  test.each([
    [{ key: 'db' }, undefined],
    [{ key: 'db', version: '3' }, undefined],
    [{ key: 'db', version: 'stable' }, undefined],
    [{ key: 'bd' }, 'has no secret `bd`'],
    [{ key: 'db', version: '6' }, 'does not have the pinned version'],
    [{ key: 'db', version: 'stabel' }, 'does not have the pinned version'],
    [{ key: 'db', version: '2' }, 'the pinned version of `db` is disabled'],
    [{ key: 'db', version: '1' }, 'the pinned version of `db` is deleted'],
    [{ key: 'empty' }, 'has no current version'],
    [{ key: 'paused' }, 'the current version of `paused` is disabled'],
    [{ key: 'db/versions/latest:access?' }, 'has no secret'],
    [{ key: 'db', version: 'latest:access' }, 'does not have the pinned version'],
  ])('%j', async (remoteRef, message) => {
    const { requests } = await use(googleMock(secrets, { aliases: { stable: 4 }, throttle: 3 }));
    const report = await checkFiles({ ...google(), 'db.yaml': fetchingKey(remoteRef) }, options);
    expect(foundIn(report)).toEqual(message ? [expect.stringMatching(`^error: .*${message}`)] : []);
    expect(reasonsIn(report)).toEqual([]);
    expect(requests.filter(({ method, url }) => method !== 'GET' || url.includes('access'))).toEqual([]);
  });

  test('a store may fall back to the newest enabled version', async () => {
    await use(googleMock(secrets));
    const files = {
      ...google({ secretVersionSelectionPolicy: 'LatestOrFetch' }),
      'db.yaml': fetchingKey({ key: 'paused' }),
    };
    const report = await checkFiles(files, options);
    expect([foundIn(report), reasonsIn(report)]).toEqual([[], []]);
  });

  test('the store may be in another checkout', async () => {
    await use(googleMock(secrets));
    const files = { 'db.yaml': fetchingKey({ key: 'bd' }) };
    const [alone, joined] = [
      await checkFiles(files, options),
      await checkFiles(files, { ...options, with: [directoryWith(google())] }),
    ];
    expect([reasonsIn(alone), foundIn(joined)]).toEqual([
      [expect.stringContaining('--with')],
      [expect.stringMatching(/^error/)],
    ]);
  });

  test('a refusal is not absence, and the rest is judged', async () => {
    await use(googleMock(secrets));
    const data = ['private', 'bd', 'db'].map((key) => ({ secretKey: key, remoteRef: { key, property: 'password' } }));
    const report = await checkFiles({ ...google(), 'db.yaml': fetching({ data }) }, options);
    expect(foundIn(report)).toEqual([expect.stringContaining('`bd`')]);
    expect(reasonsIn(report)).toEqual([
      '1 remote key, since Google Secret Manager denied the request (HTTP 403)',
      '1 property, since Google Secret Manager did not list the fields of the secret',
    ]);
  });

  test('a SecretProviderClass is asked about by the id of its operator', async () => {
    await use(googleMock(secrets));
    const mounted = (name) => `- resourceName: projects/shop/secrets/${name}/versions/latest\n  path: ${name}\n`;
    const spec = { provider: 'gcp', parameters: { secrets: mounted('db') + mounted('bd') } };
    const files = {
      'class.yaml': manifest('secrets-store.csi.x-k8s.io/v1', 'SecretProviderClass', { name: 'db', spec }),
    };
    const report = await checkFiles(files, { stores: ['secrets-store-csi-driver'] });
    expect(findingsFor(report, 'remote-key-missing')).toMatchObject([{ line: 12, severity: 'error' }]);
  });
});

describe('the weight of a missing key', () => {
  const missing = { ...google(), 'db.yaml': fetchingKey({ key: 'bd' }) };
  const push = manifest('external-secrets.io/v1alpha1', 'PushSecret', {
    name: 'db',
    spec: { data: [{ match: { remoteRef: { remoteKey: 'bd' } } }] },
  });

  test.each([
    ['the operator leaves it out', { 'db.yaml': fetchingKey({ key: 'bd' }, { target: { deletionPolicy: 'Delete' } }) }],
    ['a PushSecret writes it', { 'push.yaml': push }],
    ['Terraform writes it', { 'main.tf': 'resource "google_secret_manager_secret" "db" {\n  secret_id = "bd"\n}\n' }],
  ])('is a warning when %s', async (_, files) => {
    await use(googleMock(secrets));
    expect(foundIn(await checkFiles({ ...missing, ...files }, options))).toEqual([expect.stringMatching(/^warning/)]);
  });

  test('an old one does not fail, and base and head share one request', async () => {
    const { requests } = await use(googleMock(secrets));
    const report = await checkChange(missing, { 'README.md': 'text' }, options);
    expect([report.findings.map(({ status }) => status), requests.length]).toEqual([['existing'], 1]);
    expect((await checkChange(missing, { 'db.yaml': fetchingKey({ key: 'dbb' }) }, options)).summary.errors).toBe(1);
  });
});

describe('what is asked, and where', () => {
  const providers = (address) => ({
    vault: { vault: { server: address, path: 'secret' } },
    aws: { aws: { service: 'SecretsManager', region: 'eu-west-1' } },
    parameters: { aws: { service: 'ParameterStore', region: 'eu-west-1' } },
    google: { gcpsm: { projectID: 'shop' } },
  });
  const filesFor = (provider, key = 'db') => ({ 'store.yaml': storeWith(provider), 'db.yaml': fetchingKey({ key }) });

  test('nothing without the option, or of a store that it does not name', async () => {
    const { requests } = await use(googleMock(secrets));
    await checkFiles(filesFor(providers().google));
    const report = await checkFiles(filesFor(providers().google), { stores: ['other'] });
    expect([requests, report.notChecked]).toMatchObject([[], [{ file: '--store other' }]]);
  });

  test.each(Object.keys(providers()))(
    '%s: an address in a manifest, or in a redirect, gets no request',
    async (name) => {
      const other = await listen((_, response) => response.end());
      onTestFinished(other.close);
      const own = await use(listen((_, response) => sendJson(response, 307, {}, { location: other.url })));
      const provider = providers(other.url)[name];
      const host = `127.0.0.1:${other.port}`;
      const elsewhere = [
        { aws: { service: 'SecretsManager', region: `${host}/` } },
        { gcpsm: { projectID: `@${host}`, location: host } },
      ];
      for (const each of [provider, ...elsewhere])
        for (const key of ['db', other.url, `//${host}`]) await checkFiles(filesFor(each, key), options);
      expect(own.requests).not.toEqual([]);
      expect(other.requests).toEqual([]);
    },
  );

  test.each(Object.keys(providers()))("%s: a server that is down, or a proxy's 404, is not absence", async (name) => {
    const down = { url: `http://127.0.0.1:${await freePort()}`, close() {} };
    for (const server of [down, listen((_, response) => response.writeHead(404).end('<html>hunter2</html>'))]) {
      await use(server);
      const report = await checkFiles(filesFor(providers('http://vault.vault:8200')[name]), options);
      expect([foundIn(report), reasonsIn(report)]).toEqual([
        [],
        [expect.stringMatching(/^1 remote key, since (?!.*hunter2)/)],
      ]);
    }
  });

  test('a store that throttles for good is given up on', async () => {
    await use(googleMock(secrets, { throttle: 1 }));
    vi.spyOn(limits, 'storeAllSeconds', 'get').mockReturnValue(0.25);
    onTestFinished(() => vi.restoreAllMocks());
    expect(reasonsIn(await checkFiles(filesFor(providers().google), options))).toEqual([
      expect.stringContaining('used up'),
    ]);
  });

  test('another AWS region is not asked', async () => {
    const { requests } = await use(googleMock(secrets));
    const report = await checkFiles(filesFor({ aws: { service: 'SecretsManager', region: 'us-east-1' } }), options);
    expect([requests, reasonsIn(report)]).toEqual([[], [expect.stringContaining('region')]]);
  });

  test.each(['google', 'aws', 'vault'])('the built program loads the library for %s', async (name) => {
    const notFound = { __type: 'ResourceNotFoundException', errors: [], error: { status: 'NOT_FOUND' } };
    const mount = { data: { path: 'secret/', type: 'kv', options: { version: '2' } } };
    await use(
      listen(({ url }, response) =>
        url.includes('/sys/') ? sendJson(response, 200, mount) : sendJson(response, 404, notFound),
      ),
    );
    const result = await cliAsync(directoryWith(filesFor(providers('http://vault')[name])), [
      'check',
      '--store',
      'store',
    ]);
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('remote-key-missing'), stderr: '' });
  });
});
