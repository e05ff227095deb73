import { describe, expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest, pinned, secret } from '../support/manifests';
import { checkChange, checkFiles, contentOf } from '../support/repository';
import {
  application,
  certificate,
  chart,
  consumerOf,
  deployment,
  generated,
  kustomization,
  podSpec,
  sealedSecret,
  sopsSecret,
  vaultSecret,
} from '../support/secrets';

const eso = pinned('external-secrets', '2.9.0');
const item = (secretKey, key = 'prod/db', more = {}) => ({ secretKey, remoteRef: { key, ...more } });
const fetching = (...data) => externalSecret({ spec: { data } });
const withSpec = (spec, fields = {}) => externalSecret({ spec, ...fields });
const templated = (data, more = {}) =>
  withSpec({ data: [item('user'), item('password')], target: { template: { data } }, ...more });
const store = (vault = {}, spec = {}) =>
  manifest('external-secrets.io/v1', 'ClusterSecretStore', {
    name: 'vault',
    namespace: null,
    spec: { provider: { vault: { server: 'https://vault.example', path: 'kv', ...vault } }, ...spec },
  });

const edit = (before, after, others = {}) =>
  checkChange({ ...eso, ...others, 'db.yaml': before }, { 'db.yaml': after });
const outline = ({ plan }) =>
  plan.map(({ action, name, keys: { added, removed, changed }, keysComplete }) =>
    [
      action,
      name,
      ...added.map((key) => `+${key}`),
      ...removed.map((key) => `-${key}`),
      ...changed.map((key) => `~${key}`),
      ...(keysComplete ? [] : ['?']),
    ].join(' '),
  );
const messages = ({ planNotes }) => planNotes.map(({ message }) => message);

test('there is no plan without a base', async () => {
  expect(await checkFiles({ 'db.yaml': externalSecret() })).toMatchObject({ plan: [], planNotes: [] });
});

describe('no change', () => {
  test.each([
    ['a reordered list', fetching(item('a'), item('b')), fetching(item('b'), item('a'))],
    [
      'defaults spelt out',
      fetching(item('a')),
      withSpec({
        data: [item('a', 'prod/db', { decodingStrategy: 'None', conversionStrategy: 'Default' })],
        target: { name: 'db', creationPolicy: 'Owner', template: { type: 'Opaque' } },
      }),
    ],
    ['another refresh interval', externalSecret(), withSpec({ refreshInterval: '5m' })],
    ['a new API version', externalSecret({ version: 'v1beta1' }), externalSecret()],
    [
      'spaces in a template',
      templated({ url: '{{.user}}:{{.password}}' }),
      templated({ url: '{{ .user }}:{{ .password }}' }),
    ],
    [
      'a template that hands its keys on',
      fetching(item('user'), item('password')),
      templated({ user: '{{ .user }}', password: '{{ .password }}' }),
    ],
    ['the same bytes in base64', secret({ stringData: { a: 'é' } }), secret({ data: { a: 'w6k=' } })],
    [
      'a Vault version of 0',
      vaultSecret({ create: true }),
      vaultSecret({ create: true }, { version: 0, refreshAfter: '1h' }),
    ],
    ['a default of a store', store(), store({ version: 'v2' })],
    ['who may use a store', store(), store({}, { conditions: [{ namespaces: ['shop'] }] })],
  ])('%s', async (_, before, after) => {
    const other = { 'other.yaml': externalSecret({ name: 'other' }) };
    expect(await edit(before, after, other)).toMatchObject({ plan: [], planNotes: [] });
  });

  test('a moved file', async () => {
    const app = [externalSecret(), consumerOf('db')];
    expect(await checkChange({ 'a/db.yaml': app }, { 'a/db.yaml': null, 'b/db.yaml': app })).toMatchObject({
      plan: [],
      planNotes: [],
    });
  });
});

describe('keys', () => {
  const whole = (key) => withSpec({ data: undefined, dataFrom: [{ extract: { key } }] });
  test.each([
    [
      'a rename and a new source',
      fetching(item('user'), item('password')),
      fetching(item('username'), item('password', 'v2')),
      'update db +username -user ~password',
    ],
    [
      'a pinned version',
      fetching(item('a'), item('b')),
      fetching(item('a', 'prod/db', { version: '2' }), item('b')),
      'update db ~a',
    ],
    ['a decoding', fetching(item('a')), fetching(item('a', 'prod/db', { decodingStrategy: 'Base64' })), 'update db ~a'],
    [
      'what one template reads',
      templated({ u: 'u={{ .user }}', p: 'p={{ .password }}' }),
      templated({ u: 'u={{ .user }}', p: 'p={{ .password }}' }, { data: [item('user'), item('password', 'v2')] }),
      'update db ~p',
    ],
    ['another secret fetched whole', whole('a'), whole('b'), 'update db ?'],
    ['a key that a whole secret may still give', fetching(item('a')), whole('b'), 'update db ~a ?'],
    [
      'new ciphertext',
      sealedSecret({ encryptedData: { a: 'AgA1', b: 'AgB1' } }),
      sealedSecret({ encryptedData: { a: 'AgA2', b: 'AgB1' } }),
      'update db ~a',
    ],
    ['a Vault path', vaultSecret({ create: true }), vaultSecret({ create: true }, { path: 'other' }), 'update db ?'],
    ['a new name in a certificate', certificate(), certificate({ dnsNames: ['new.example'] }), /^update db .*~tls.crt/],
    [
      'a renamed resource',
      withSpec({ target: { name: 'db' } }),
      withSpec({ target: { name: 'db' } }, { name: 'new' }),
      'replace db',
    ],
    ['an owned Secret that goes', externalSecret(), null, 'delete db -password'],
    ['a Secret that is left behind', withSpec({ target: { creationPolicy: 'Orphan' } }), null, 'orphan db'],
  ])('%s', async (_, before, after, expected) => {
    expect(outline(await edit(before, after))).toEqual([
      typeof expected === 'string' ? expected : expect.stringMatching(expected),
    ]);
  });

  test('a new type is a remark', async () => {
    const { plan } = await edit(
      secret({ stringData: { password: 'a' } }),
      secret({ type: 'kubernetes.io/basic-auth', stringData: { password: 'a' } }),
    );
    expect(plan).toMatchObject([{ remarks: ['type `Opaque` → `kubernetes.io/basic-auth`'], keys: { changed: [] } }]);
  });

  test('an edit that never reaches the Secret is a note', async () => {
    const once = (key) => withSpec({ refreshPolicy: 'CreatedOnce', data: [item('a', key)] });
    const report = await edit(once('old'), once('new'));
    expect(report.plan).toEqual([]);
    expect(messages(report)).toEqual([expect.stringContaining('does not reach Secret `db`')]);
  });

  test('a file under git-crypt is a note', async () => {
    const locked = (text) => Buffer.from(`\0GITCRYPT\0${text}`);
    expect(messages(await edit(locked('one'), locked('two')))).toEqual([
      '`db.yaml` changes, and git-crypt hides what it holds',
    ]);
  });

  test('encrypted names are a note', async () => {
    const sealed = (text) => sopsSecret({ name: 'ENC[name]', stringData: { a: `ENC[${text}]` } });
    expect(messages(await edit(sealed('one'), sealed('two')))).toEqual([
      'SopsSecret `all` changes, and which Secrets it writes cannot be read here',
    ]);
  });
});

describe('generators', () => {
  const password = {
    'password.yaml': manifest('generators.external-secrets.io/v1alpha1', 'Password', { name: 'random', spec: {} }),
  };
  const labelled = { metadata: { labels: { team: 'shop' } } };

  test('any edit draws a new value, unless the resource never refreshes', async () => {
    expect(outline(await edit(withSpec(generated), withSpec(generated, labelled), password))).toEqual([
      'update db ~password',
    ]);
    const once = { ...generated, refreshPolicy: 'CreatedOnce' };
    expect(outline(await edit(withSpec(once), withSpec(once, labelled), password))).toEqual([]);
  });

  test('a default that is spelt out is an edit only to client-side apply', async () => {
    const spelt = withSpec({ ...generated, target: { creationPolicy: 'Owner' } });
    const under = (serverSideApply) => ({
      ...password,
      '.secrets-preflight.yml': {
        operators: { 'external-secrets': '2.9.0' },
        gitops: { tool: 'kubectl', serverSideApply },
      },
    });
    expect(outline(await edit(withSpec({ ...generated, target: {} }), spelt, under(false)))).toEqual([
      'update db ~password',
    ]);
    expect(outline(await edit(withSpec({ ...generated, target: {} }), spelt, under(true)))).toEqual([]);
  });

  test('a bump that changes the hash of a Secret reaches a file that is not in the diff', async () => {
    const base = {
      ...password,
      'eso.yaml': helmRelease('external-secrets', '0.16.1'),
      'db.yaml': withSpec({ ...generated, refreshInterval: '0' }),
      'api.yaml': externalSecret({ name: 'api' }),
    };
    expect(outline(await checkChange(base, { 'eso.yaml': helmRelease('external-secrets', '0.16.2') }))).toEqual([
      'update db ~password',
    ]);
  });
});

describe('files that are not in the diff', () => {
  const users = {
    'a.yaml': externalSecret({ name: 'a' }),
    'b.yaml': withSpec({ secretStoreRef: { name: 'other' } }, { name: 'b' }),
  };

  test('a store that points elsewhere changes the Secrets that use it', async () => {
    const report = await edit(store(), store({ path: 'kv2' }), users);
    expect(outline(report)).toEqual(['update a ~password']);
    expect(report.plan[0].cause).toBe('ClusterSecretStore `vault` changes `provider.vault.path` from `kv` to `kv2`');
  });

  test('an address with a password in it is not printed', async () => {
    const { plan } = await edit(store(), store({ server: 'https://me:hunter2@vault.example' }), users);
    expect(plan[0].cause).toBe('ClusterSecretStore `vault` changes `provider.vault.server`');
  });

  test('a new login is a note', async () => {
    const login = (role) => store({ auth: { kubernetes: { mountPath: 'k', role } } });
    const report = await edit(login('a'), login('b'), users);
    expect([report.plan, messages(report)]).toEqual([
      [],
      ['ClusterSecretStore `vault` changes `provider.vault.auth`. 1 Secret depends on it'],
    ]);
  });

  test('a patch changes one environment', async () => {
    const overlay = (fields) => kustomization(['../../base'], fields);
    const base = {
      'base/db.yaml': externalSecret(),
      'base/kustomization.yaml': kustomization(['db.yaml']),
      'overlays/staging/kustomization.yaml': overlay(),
      'overlays/production/kustomization.yaml': overlay(),
    };
    const patch = contentOf([[{ op: 'replace', path: '/spec/data/0/remoteRef/key', value: 'v2' }]]);
    const { plan } = await checkChange(base, {
      'overlays/production/kustomization.yaml': overlay({ patches: [{ target: { kind: 'ExternalSecret' }, patch }] }),
    });
    expect(plan).toMatchObject([
      { environment: 'production', changes: [{ before: [{ key: 'prod/db' }], after: [{ key: 'v2' }] }] },
    ]);
  });

  test('the files of a secretGenerator, whose hashed name restarts its reader', async () => {
    const secretGenerator = [{ name: 'db', envs: ['db.env'], files: ['key.pem'] }];
    const base = {
      'kustomization.yaml': kustomization(['web.yaml'], { namespace: 'shop', secretGenerator }),
      'web.yaml': consumerOf('db'),
      'db.env': 'A=1\nB=1\n',
      'key.pem': 'one',
    };
    const report = await checkChange(base, { 'db.env': 'B=1\nA=2\n', 'key.pem': 'two' });
    expect(outline(report)).toEqual(['update db ~key.pem ~A']);
    expect(report.plan[0].readers).toMatchObject([{ effect: 'restarts' }]);
    expect((await checkChange(base, { 'db.env': 'B=1\nA=1\n' })).plan).toEqual([]);
  });

  test('a template in a ConfigMap', async () => {
    const holder = (text) => manifest('v1', 'ConfigMap', { name: 'layout', data: { 'app.ini': text } });
    const user = withSpec(
      { target: { template: { templateFrom: [{ configMap: { name: 'layout', items: [{ key: 'app.ini' }] } }] } } },
      { name: 'app' },
    );
    expect(outline(await edit(holder('a={{ .password }}'), holder('b={{ .password }}'), { 'app.yaml': user }))).toEqual(
      ['update app ~app.ini'],
    );
  });

  test('a Flux variable that a remote key names, and no other', async () => {
    const applier = (substitute) => ({
      'flux.yaml': manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
        spec: {
          path: './apps',
          prune: true,
          sourceRef: { kind: 'GitRepository', name: 'flux-system' },
          postBuild: { substitute: { APP: 'shop', ...substitute } },
        },
      }),
    });
    const base = {
      ...applier({ STAGE: 'old' }),
      'apps/db.yaml': withSpec({ data: [item('a', '${STAGE}/db'), item('b')] }, { name: '${APP}-db' }),
    };
    expect(outline(await checkChange(base, applier({ STAGE: 'new' })))).toEqual(['update shop-db ~a']);
    expect(await checkChange(base, applier({ STAGE: 'old', SIZE: '2' }))).toMatchObject({ plan: [], planNotes: [] });
  });

  test('a chart value that a template names, and no other', async () => {
    const template = contentOf(fetching(item('a', 'KEY'), item('b'))).replace('KEY', '{{ .Values.db.key }}');
    const values = (key, tag) => ({ 'chart/values.yaml': { db: { key }, tag } });
    const base = { ...chart({ 'db.yaml': template }), ...values('old', 1) };
    expect(outline(await checkChange(base, values('new', 1)))).toEqual(['update db ~a']);
    expect(await checkChange(base, values('old', 2))).toMatchObject({ plan: [], planNotes: [] });
  });
});

describe('a deletion is not certain', () => {
  test('when a new chart may take the Secret over', async () => {
    const heir = manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
      name: 'pg',
      spec: { values: { credentials: { name: 'db' } } },
    });
    expect((await edit(externalSecret(), heir)).plan).toMatchObject([{ action: 'delete', certain: false }]);
    expect((await edit(externalSecret(), null)).plan).toMatchObject([{ action: 'delete', certain: true }]);
  });

  test('while nothing prunes', async () => {
    const base = {
      'argo.yaml': application('apps', { automated: {} }),
      'apps/db.yaml': externalSecret(),
      'apps/b.yaml': secret({ name: 'b' }),
    };
    expect((await checkChange(base, { 'apps/db.yaml': null })).plan).toMatchObject([{ certain: false }]);
  });
});

describe('readers', () => {
  const env = (key) => podSpec({ env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'db', key } } }] });
  const mount = (more) =>
    podSpec(
      { volumeMounts: [{ name: 'v', mountPath: '/v', ...more }] },
      { volumes: [{ name: 'v', secret: { secretName: 'db' } }] },
    );
  const annotated = (annotations) => deployment(env('a'), { metadata: { annotations } });
  const rotation = [fetching(item('a'), item('b'), item('c')), fetching(item('a', 'v2'), item('b'))];

  test.each([
    ['env', deployment(env('a')), 'stale'],
    ['envFrom', consumerOf('db'), 'stale'],
    ['a subPath', deployment(mount({ subPath: 'a' })), 'stale'],
    ['a volume', deployment(mount()), 'refreshed'],
    ['another key', deployment(env('b')), 'unaffected'],
    ['a removed key', deployment(env('c')), 'missing'],
    [
      'a CronJob',
      manifest('batch/v1', 'CronJob', { spec: { jobTemplate: { spec: { template: { spec: env('a') } } } } }),
      'next-run',
    ],
    ['Reloader', annotated({ 'reloader.stakater.com/auto': 'true' }), 'restarts'],
    ['Reloader by name', annotated({ 'secret.reloader.stakater.com/reload': 'api, d.*' }), 'restarts'],
    ['Reloader for another Secret', annotated({ 'secret.reloader.stakater.com/reload': 'api' }), 'stale'],
    ['Reloader for ConfigMaps', annotated({ 'configmap.reloader.stakater.com/auto': 'true' }), 'stale'],
    [
      'Reloader with an exception',
      annotated({ 'reloader.stakater.com/auto': 'true', 'secrets.exclude.reloader.stakater.com/reload': 'db' }),
      'stale',
    ],
    ['a search that the Secret does not match', annotated({ 'reloader.stakater.com/search': 'true' }), 'stale'],
  ])('%s', async (_, workload, effect) => {
    const { plan } = await edit(...rotation, { 'web.yaml': workload });
    expect(new Set(plan[0].readers.map((reader) => reader.effect))).toEqual(new Set([effect]));
  });

  test("the operator's own restart, unless it cannot tell that the data changed", async () => {
    const effectWith = async (spec) => {
      const at = (path) =>
        vaultSecret({ create: true }, { path, rolloutRestartTargets: [{ kind: 'Deployment', name: 'web' }], ...spec });
      return (await edit(at('a'), at('b'), { 'web.yaml': consumerOf('db') })).plan[0].readers[0].effect;
    };
    expect([await effectWith({}), await effectWith({ hmacSecretData: false })]).toEqual(['restarts', 'stale']);
  });

  test('a patch that turns a workload to another Secret is a note', async () => {
    const patched = (name) => ({
      'prod/kustomization.yaml': kustomization(['../base'], { patches: [{ patch: contentOf(consumerOf(name)) }] }),
    });
    const base = {
      'base/kustomization.yaml': kustomization(['web.yaml']),
      'base/web.yaml': consumerOf('db'),
      ...patched('db'),
    };
    expect(messages(await checkChange(base, patched('billing')))).toEqual([
      expect.stringMatching(/^Deployment `web` now reads Secret `billing`.*no longer reads `db`/),
    ]);
  });

  test('a field that may hold a password is not taken for a name', async () => {
    const release = manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
      spec: { values: { clientSecret: 'hunter' } },
    });
    expect(messages(await checkChange({}, { 'app.yaml': release }))).toEqual([]);
  });

  test('a workload whose pods change too restarts', async () => {
    const web = (image) => deployment(podSpec({ image, envFrom: [{ secretRef: { name: 'db' } }] }));
    const { plan } = await checkChange(
      { 'db.yaml': rotation[0], 'web.yaml': web('a') },
      { 'db.yaml': rotation[1], 'web.yaml': web('b') },
    );
    expect(plan[0].readers).toMatchObject([{ effect: 'restarts', restartedBy: 'this change' }]);
  });

  test.each([
    ['billing', 'ExternalSecret `billing` writes'],
    ['sentry', 'nothing in this repository writes'],
  ])('a workload that turns to %s is a note', async (name, origin) => {
    const base = { 'db.yaml': [externalSecret(), externalSecret({ name: 'billing' })], 'web.yaml': consumerOf('db') };
    expect(messages(await checkChange(base, { 'web.yaml': consumerOf(name) }))).toEqual([
      `Deployment \`web\` now reads Secret \`${name}\`, which ${origin}. It no longer reads \`db\``,
    ]);
  });
});
