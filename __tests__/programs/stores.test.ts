import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { manifest } from '../support/manifests';
import { checkChange, checkFiles, directoryWith, findingsFor } from '../support/repository';
import { cliAsync, freePort, listen, untilAnswering } from '../support/servers';
import { fetching, fetchingKey, storeEnvironment, storeWith } from '../support/stores';

const options = { stores: ['store'], operators: { 'external-secrets': '2.9.0' } };
const value = 'Zk3v9Qp1Lm8Xw2Rt';

const foundIn = (report) =>
  findingsFor(report, 'remote-key-missing').map(({ severity, message }) => `${severity}: ${message}`);
const reasonsIn = ({ notChecked }) => notChecked.map(({ reason }) => reason);
const expected = (message) => (message ? [expect.stringMatching(`^error: .*${message}`)] : []);

/** Starts a program, and a server in front of it that logs each request and reply. No reply may hold a value. */
function behindLog(start, more = () => ({})) {
  const state = { replies: [] };
  beforeAll(async () => {
    const port = await freePort();
    state.url = `http://127.0.0.1:${port}`;
    state.program = start(port);
    await untilAnswering(state.url, state.program);
    state.front = await listen(async ({ method, url, headers }, response, body) => {
      const reply = await fetch(state.url + url, { method, headers, body: body || undefined });
      state.replies.push(await reply.text());
      const passed = [...reply.headers].filter(([name]) => /^(?:content-type|x-amzn)/.test(name));
      response.writeHead(reply.status, Object.fromEntries(passed)).end(state.replies.at(-1));
    });
  });
  beforeEach(() => {
    for (const [name, text] of Object.entries({ ...storeEnvironment(state.front.url), ...more() }))
      vi.stubEnv(name, text);
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    expect(state.replies.filter((text) => text.includes(value))).toEqual([]);
  });
  afterAll(() => {
    state.front?.close();
    state.program?.kill();
  });
  return state;
}

describe('Vault', () => {
  let token;
  const server = behindLog(
    (port) =>
      spawn(
        'vault',
        ['server', '-dev', '-dev-no-store-token', '-dev-root-token-id=root', `-dev-listen-address=127.0.0.1:${port}`],
        { stdio: 'ignore' },
      ),
    () => ({ VAULT_TOKEN: token }),
  );
  async function post(path, body) {
    const reply = await fetch(`${server.url}/v1/${path}`, {
      method: 'POST',
      headers: { 'x-vault-token': 'root' },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.status === 200 && reply.json();
  }
  async function tokenWith(name, policy) {
    await post(`sys/policies/acl/${name}`, { policy });
    return (await post('auth/token/create', { policies: [name], no_default_policy: true })).auth.client_token;
  }

  beforeAll(async () => {
    await vi.waitFor(() => post('sys/mounts/old', { type: 'kv' }), 30_000);
    await post('sys/mounts/teams/shop', { type: 'kv-v2' });
    for (const path of [
      'secret/data/gone',
      'secret/data/private/db',
      'teams/shop/data/db',
      'secret/data/shop/db',
      'secret/data/shop/db',
    ])
      await vi.waitFor(() => post(path, { data: { old: value } }), 30_000);
    await post('secret/data/shop/db', { data: { user: value, password: value, tls: { cert: value }, hosts: [value] } });
    await post('secret/destroy/shop/db', { versions: [1] });
    await post('secret/delete/gone', { versions: [1] });
    for (const path of ['old/shop/db', 'old/metadata/db', 'old/subkeys/db']) await post(path, { password: value });
    // The policy that the docs give, for three mounts.
    const [, documented] = /```hcl\n([^]*?)```/.exec(readFileSync('docs/stores.md', 'utf8'));
    const denied =
      'path "secret/+/private/*" { capabilities = ["deny"] }\npath "secret/metadata/private/*" { capabilities = ["deny"] }\npath "secret/subkeys/private/*" { capabilities = ["deny"] }';
    token = await tokenWith('least', [documented, documented.replaceAll('secret/', 'teams/shop/'), denied].join('\n'));
  });

  const vault = (more) => ({
    'store.yaml': storeWith({ vault: { server: 'http://vault.vault:8200', path: 'secret', ...more } }),
  });

  test.each([
    [{}, { key: 'shop/db', property: 'password' }],
    [{}, { key: 'secret/data/shop/db', property: 'tls.cert' }],
    [{}, { key: '/shop/db', property: 'hosts.0' }],
    [{}, { key: 'shop/db', property: 'old', version: '2' }],
    [{ path: undefined }, { key: 'secret/shop/db' }],
    [{ path: 'teams/shop' }, { key: 'db', property: 'old' }],
    [{ path: 'old', version: 'v1' }, { key: 'shop/db' }],
    [{}, { key: 'shop/bd' }, 'has no secret `secret/data/shop/bd`'],
    [{}, { key: 'data/shop/db' }, 'has no secret'],
    [{}, { key: 'shop' }, 'has no secret'],
    [{}, { key: 'shop/db', property: 'pasword' }, 'has no field `pasword`'],
    [{}, { key: 'shop/db', property: 'tls.key' }, 'has no field'],
    [{}, { key: 'shop/db', property: 'password', version: '2' }, 'has no field'],
    [{}, { key: 'shop/db', version: '1' }, 'pinned version .* is deleted'],
    [{}, { key: 'shop/db', version: '4' }, 'does not have the pinned version'],
    [{}, { key: 'gone' }, 'current version .* is deleted'],
    [{ version: 'v1' }, { key: 'shop/db' }, 'has no secret'],
    [{ path: 'old' }, { key: 'shop/db' }, 'has no secret'],
    [{ path: 'old', version: 'v1' }, { key: 'shop/bd' }, 'has no secret'],
  ])('%j with %j', async (store, remoteRef, message) => {
    const report = await checkFiles({ ...vault(store), 'db.yaml': fetchingKey(remoteRef) }, options);
    expect([foundIn(report), reasonsIn(report)]).toEqual([expected(message), []]);
  });

  test('the token cannot read a value', async () => {
    for (const path of ['secret/data/shop/db', 'old/shop/db'])
      expect((await fetch(`${server.url}/v1/${path}`, { headers: { 'x-vault-token': token } })).status).toBe(403);
  });

  test('with a token that can, no manifest makes it ask for one', async () => {
    vi.stubEnv('VAULT_TOKEN', 'root');
    const before = server.front.requests.length;
    for (const path of [
      'secret',
      'secret/data',
      'secret/data/shop/db?',
      'secret/data/shop/db#',
      'old',
      'cubbyhole',
      '..',
    ])
      for (const key of ['db', '../data/shop/db', '%2e%2e/data/shop/db', '..\\data\\shop\\db'])
        await checkFiles({ ...vault({ path }), 'db.yaml': fetchingKey({ key }) }, options);
    const urls = server.front.requests.slice(before).map(({ url }) => url);
    expect(urls).toContain('/v1/secret/subkeys/db');
    expect(
      urls.filter(
        (url) => !/^\/v1\/(?:sys\/internal\/ui\/mounts|secret\/(?:metadata|subkeys))\/|\?list=true$/.test(url),
      ),
    ).toEqual([]);
  });

  test.each([
    [{}, 'private/db', 'denied the request'],
    [{ path: 'other' }, 'db', 'no such mount'],
  ])('a refusal is not absence: %j %s', async (store, key, reason) => {
    const report = await checkFiles({ ...vault(store), 'db.yaml': fetchingKey({ key }) }, options);
    expect([foundIn(report), reasonsIn(report)]).toEqual([[], [expect.stringContaining(reason)]]);
  });

  test("OpenBao's provider and variables", async () => {
    vi.stubEnv('BAO_ADDR', server.front.url);
    vi.stubEnv('VAULT_ADDR', '');
    const store = storeWith({ openBao: { server: 'http://bao:8200', path: 'secret', version: 'v2' } });
    const found = async (key) =>
      foundIn(await checkFiles({ 'store.yaml': store, 'db.yaml': fetchingKey({ key }) }, options));
    expect([await found('shop/db'), await found('shop/bd')]).toEqual([[], expected('has no secret')]);
  });

  test('of two stores with one name, only that at the address is asked', async () => {
    const at = (stage, address) => ({
      [`clusters/${stage}/store.yaml`]: vault({ server: address })['store.yaml'],
      [`clusters/${stage}/db.yaml`]: fetchingKey({ key: `${stage}/db` }),
    });
    const report = await checkFiles(
      { ...at('staging', server.front.url), ...at('production', 'https://vault.example.com') },
      options,
    );
    expect([foundIn(report), reasonsIn(report)]).toEqual([
      expected('staging/db'),
      [expect.stringContaining('several addresses')],
    ]);
  });

  test('dataFrom gets a complete set of keys', async () => {
    const reading = (key) => ({
      ...vault(),
      'db.yaml': fetching({ dataFrom: [{ extract: { key: 'shop/db' } }] }),
      'web.yaml': manifest('v1', 'Pod', {
        name: 'web',
        namespace: 'shop',
        spec: { containers: [{ name: 'web', env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'db', key } } }] }] },
      }),
    });
    const errors = async (key, stores) =>
      (await checkFiles(reading(key), { ...options, stores })).findings
        .filter(({ severity }) => severity === 'error')
        .map(({ file }) => file);
    expect([await errors('pass', ['store']), await errors('password', ['store']), await errors('pass', [])]).toEqual([
      ['web.yaml'],
      [],
      [],
    ]);
  });

  test('so does a template', async () => {
    const rulesFor = async (field) => {
      const spec = {
        dataFrom: [{ extract: { key: 'shop/db' } }],
        target: { template: { data: { url: `{{ .${field} }}` } } },
      };
      return (await checkFiles({ ...vault(), 'db.yaml': fetching(spec) }, options)).findings.map(({ rule }) => rule);
    };
    expect([await rulesFor('username'), await rulesFor('user')]).toEqual([['eso-template-key'], []]);
  });

  test('the plan says when a pin is no longer current', async () => {
    const notesFor = async (version) => {
      const report = await checkChange(vault(), { 'db.yaml': fetchingKey({ key: 'shop/db', version }) }, options);
      return report.planNotes.map(({ message }) => message);
    };
    expect([await notesFor('2'), await notesFor('3')]).toEqual([
      ['ExternalSecret db pins version `2` of `secret/data/shop/db`, and the current one is `3`'],
      [],
    ]);
  });

  test('fix --review mends a misspelt property', async () => {
    const cwd = directoryWith({ ...vault(), 'db.yaml': fetchingKey({ key: 'shop/db', property: 'pasword' }) });
    await cliAsync(cwd, ['fix', '--review', '--write', '--store', 'store']);
    expect(readFileSync(join(cwd, 'db.yaml'), 'utf8')).toContain('property: password');
  });

  test.each([
    [
      'vault-secrets-operator',
      'secrets.hashicorp.com/v1beta1',
      'VaultStaticSecret',
      (path) => ({ type: 'kv-v2', mount: 'secret', path, destination: { name: 'db', create: true } }),
    ],
    [
      'kubernetes-external-secrets',
      'kubernetes-client.io/v1',
      'ExternalSecret',
      (path) => ({ backendType: 'vault', data: [{ name: 'a', key: `secret/data/${path}`, property: 'user' }] }),
    ],
    [
      'tuenti-secrets-manager',
      'secrets-manager.tuenti.io/v1alpha1',
      'SecretDefinition',
      (path) => ({ name: 'db', keysMap: { a: { path: `secret/data/${path}`, key: 'user' } } }),
    ],
    [
      'secrets-store-csi-driver',
      'secrets-store.csi.x-k8s.io/v1',
      'SecretProviderClass',
      (path) => ({
        provider: 'vault',
        parameters: { roleName: 'a', objects: `- {objectName: a, secretPath: secret/data/${path}, secretKey: user}` },
      }),
    ],
  ])('through %s', async (id, apiVersion, kind, spec) => {
    const run = (path) =>
      checkFiles({ 'db.yaml': manifest(apiVersion, kind, { name: 'db', spec: spec(path) }) }, { stores: [id] });
    const [right, wrong] = [await run('shop/db'), await run('shop/bd')];
    expect([foundIn(right), reasonsIn(right), foundIn(wrong)]).toEqual([[], [], expected('has no secret')]);
  });
});

describe('AWS', () => {
  const server = behindLog((port) =>
    spawn('moto_server', ['--host', '127.0.0.1', '--port', `${port}`], {
      stdio: 'ignore',
      env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true' },
    }),
  );
  const ids = [1, 2, 3].map((number) => `00000000-0000-4000-8000-00000000000${number}`);
  async function call(service, target, body) {
    const headers = {
      'x-amz-target': `${service === 'ssm' ? 'AmazonSSM' : service}.${target}`,
      'content-type': 'application/x-amz-json-1.1',
      authorization: `AWS4-HMAC-SHA256 Credential=testing/20200101/eu-west-1/${service}/aws4_request`,
    };
    const reply = await fetch(server.url, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(await reply.text());
  }
  beforeAll(async () => {
    for (const Name of ['shop/db', 'gone'])
      await call('secretsmanager', 'CreateSecret', { Name, SecretString: value, ClientRequestToken: ids[0] });
    for (const ClientRequestToken of ids.slice(1))
      await call('secretsmanager', 'PutSecretValue', { SecretId: 'shop/db', SecretString: value, ClientRequestToken });
    await call('secretsmanager', 'CreateSecret', { Name: 'empty' });
    await call('secretsmanager', 'DeleteSecret', { SecretId: 'gone' });
    for (const Name of ['/shop/db', '/shop/db', 'flat', ...Array.from({ length: 60 }, (_, index) => `/many/${index}`)])
      await call('ssm', 'PutParameter', { Name, Value: value, Type: 'SecureString', Overwrite: true });
  });
  afterAll(() => {
    const targets = server.front.requests.map(
      ({ headers, body }) => headers['x-amz-target']?.split('.')[1] ?? /Action=(\w+)/.exec(body)[1],
    );
    expect(['DescribeSecret', 'ListSecretVersionIds', 'DescribeParameters', 'GetCallerIdentity']).toEqual(
      expect.arrayContaining(targets),
    );
  });

  const aws = (more) => ({
    'store.yaml': storeWith({ aws: { service: 'SecretsManager', region: 'eu-west-1', ...more } }),
  });
  const parameters = { service: 'ParameterStore' };

  test.each([
    [{}, { key: 'shop/db' }],
    [{ prefix: 'shop/' }, { key: 'db', version: 'AWSPREVIOUS' }],
    [{}, { key: 'shop/db', version: `uuid/${ids[0]}` }],
    [{ role: 'arn:aws:iam::123456789012:role/operator' }, { key: 'shop/bd' }, 'has no secret'],
    [{}, { key: 'shop/db', version: 'AWSPENDING' }, 'does not have the pinned version'],
    [{}, { key: 'shop/db', version: `uuid/${ids[0].replace('4', '5')}` }, 'does not have the pinned version'],
    [{}, { key: 'gone' }, 'is deleted'],
    [{}, { key: 'empty' }, 'has no current version'],
    [parameters, { key: '/shop/db', version: '1' }],
    [parameters, { key: '/shop/db:2' }],
    [parameters, { key: '/flat' }],
    [parameters, { key: '/shop/bd' }, 'has no secret'],
    [parameters, { key: '/shop/db', version: '3' }, 'does not have the pinned version'],
  ])('%j with %j', async (store, remoteRef, message) => {
    const report = await checkFiles({ ...aws(store), 'db.yaml': fetchingKey(remoteRef) }, options);
    expect([foundIn(report), reasonsIn(report)]).toEqual([expected(message), []]);
  });

  test('parameters are asked for fifty at a time', async () => {
    const before = server.front.requests.length;
    const data = Array.from({ length: 61 }, (_, index) => ({
      secretKey: `key${index}`,
      remoteRef: { key: `/many/${index}` },
    }));
    const report = await checkFiles({ ...aws(parameters), 'db.yaml': fetching({ data }) }, options);
    const firstPages = server.front.requests.slice(before).filter(({ body }) => !body.includes('NextToken'));
    expect([foundIn(report), firstPages.length]).toEqual([expected('`/many/60`'), 2]);
  });

  test("a store in another account is not judged by this one's secrets", async () => {
    const files = {
      ...aws({ role: 'arn:aws:iam::999999999999:role/operator' }),
      'db.yaml': fetchingKey({ key: 'shop/bd' }),
    };
    const report = await checkFiles(files, options);
    expect([foundIn(report), reasonsIn(report)]).toEqual([[], [expect.stringContaining('account')]]);
  });

  test('fix --review fills in a missing versionId', async () => {
    const spec = { stringDataFrom: { secretsManagerSecretRef: { secretId: 'shop/db' } } };
    const cwd = directoryWith({ 'db.yaml': manifest('mumoshu.github.io/v1alpha1', 'AWSSecret', { name: 'db', spec }) });
    const args = ['--store', 'aws-secret-operator', '--operator', 'aws-secret-operator=0.5.2'];
    expect((await cliAsync(cwd, ['fix', ...args])).stdout).toBe('');
    await cliAsync(cwd, ['fix', '--review', '--write', ...args]);
    expect(readFileSync(join(cwd, 'db.yaml'), 'utf8')).toContain(`versionId: ${ids[2]}`);
    expect((await cliAsync(cwd, ['check', ...args])).status).toBe(0);
  });
});
