import { spawnSync } from 'node:child_process';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { list, render } from '../../src';
import { markdownPage } from '../../src/report/markdown';
import { externalSecret, manifest, secret } from '../support/manifests';
import { finding, report } from '../support/reports';
import { checkChange, cli, directoryWith, repositoryWith } from '../support/repository';
import { consumerOf, generated, providerClass, sealedSecret } from '../support/secrets';

const from = (key, name = 'db', store = 'vault') =>
  externalSecret({
    name,
    spec: {
      secretStoreRef: { name: store, kind: 'ClusterSecretStore' },
      data: [{ secretKey: 'password', remoteRef: { key } }],
    },
  });
const many = (length, make) => Array.from({ length }, (_, index) => make(`app-${index}`));

test('the example shows a plan and catches the slip', () => {
  const { status, stdout } = spawnSync(process.execPath, ['examples/everyday-change/run.mjs'], { encoding: 'utf8' });
  expect(status).toBe(1);
  expect(stdout).toContain('Secrets in production: 1 to create, 1 to change, 1 to delete');
  expect(stdout).toContain('Deployment worker keeps the old value until it is restarted');
  expect(stdout).toMatch(/reference-removed[\s\S]*reports\.yaml:22/);
});

test('plan prints the plan alone in each format, and needs a base', () => {
  const cwd = repositoryWith({ 'db.yaml': from('old') }, { 'db.yaml': from('new') });
  const run = (...args) => cli(cwd, ['plan', ...args]);
  expect(run('--base', 'HEAD')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('~ password ← vault: new, was old'),
  });
  expect(JSON.parse(run('--base', 'HEAD', '--format', 'json').stdout).plan).toMatchObject([
    { action: 'update', name: 'db' },
  ]);
  expect(run('--base', 'HEAD', '--format', 'markdown').stdout).toMatch(/^\*\*Secrets:\*\* 1 to change/);
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--base') });
});

test('no format prints a value, a template or ciphertext', async () => {
  const files = (value) => ({
    'a.yaml': secret({ name: 'a', stringData: { password: value }, metadata: { annotations: { note: value } } }),
    'd.yaml': externalSecret({ name: 'd', spec: { data: [{ secretKey: 'password', remoteRef: value }] } }),
    'e.yaml': from(`https://bot:${value}@db`, 'e'),
    'b.yaml': sealedSecret({ encryptedData: { password: value } }),
    'c.yaml': externalSecret({
      name: 'c',
      spec: { target: { template: { data: { url: `${value}:{{ .password }}` } } } },
    }),
  });
  const changed = await checkChange(files('hunterOne'), files('hunterTwo'));
  expect(changed.plan).toHaveLength(4);
  const pages = await Promise.all(['text', 'json', 'markdown'].map((format) => render(changed, format)));
  expect([...pages, JSON.stringify(await list({ cwd: directoryWith(files('hunterTwo')) }))].join()).not.toContain(
    'hunter',
  );
});

test('environments with the same change stand once', async () => {
  const files = (key, inTest) => ({
    'clusters/eu/db.yaml': from(key),
    'clusters/us/db.yaml': from(key),
    'clusters/lab/db.yaml': from(inTest),
  });
  const text = await render(await checkChange(files('old', 'old'), files('new', 'other')), 'text');
  expect(text.match(/^Secrets.*/gm)).toEqual([
    'Secrets in each of eu and us: 1 to change',
    'Secrets in lab: 1 to change',
  ]);
});

test('a move to another store stands once', async () => {
  const files = (store) => ({ 'all.yaml': many(5, (name) => from(name, name, store)) });
  const page = await render(await checkChange(files('vault'), files('bao')), 'markdown');
  expect(page.split('<details>')[0].match(/^\| 🟡.*/gm)).toEqual([
    expect.stringMatching(/5 Secrets.*`bao` in place of .*`vault`/),
  ]);
});

test('findings that point at one place stand once', async () => {
  const related = [{ file: 'store.yaml', line: 6, message: 'The conditions.' }];
  const findings = many(4, (name) =>
    finding({ file: `${name}.yaml`, message: `${name} is out.`, cause: `${name} is out.`, related }),
  );
  const page = markdownPage(report({ findings }), {});
  expect(page.match(/^####/gm)).toHaveLength(1);
  expect(page).toContain('app-3 is out.');
});

test('a thousand changed Secrets fit in a comment, with few in sight and all counted', async () => {
  const files = (version) => ({ 'all.yaml': many(1000, (name) => from(`${version}/${name}`, name)) });
  const page = markdownPage(await checkChange(files('v1'), files('v2')), { maxBytes: 65_000 });
  expect(Buffer.byteLength(page)).toBeLessThan(65_000);
  expect(page).toContain('**Secrets:** 1000 to change');
  expect(page.split('<details>')[0].match(/^\| 🟡/gm)).toHaveLength(12);
});

test('a remote key stays text in its cell, and in a diagram', async () => {
  const key = 'a\\|b <img src=x> [c](d) "] @team';
  const page = await render(await checkChange({}, { 'db.yaml': from(key) }), 'markdown');
  const html = new MarkdownIt({ html: true }).render(page);
  expect(html).toContain(
    '<code>vault: a\\¦b &lt;img src=x&gt; [c](d) &quot;] @team</code></td>\n<td>nothing here reads it',
  );
  expect(cli(directoryWith({ 'db.yaml': from(key) }), ['list', '--format', 'mermaid']).stdout).toContain(
    '[("vault: a#92;#124;b #60;img src#61;x#62; #91;c#93;(d) #34;#93; #64;team")]',
  );
});

const inventory = {
  'db.yaml': [from('prod/db'), from('prod/api', 'api')],
  'web.yaml': [consumerOf('db'), consumerOf('sentry', { name: 'worker' })],
};

test('the library lists what the command prints', async () => {
  const cwd = directoryWith(inventory);
  const listing = await list({ cwd });
  expect(listing).toStrictEqual(JSON.parse(cli(cwd, ['list', '--format', 'json']).stdout));
  expect(listing.secrets[1]).toMatchObject({
    namespace: 'shop',
    name: 'db',
    type: 'Opaque',
    writers: [{ kind: 'ExternalSecret', name: 'db', file: 'db.yaml', line: 1 }],
    keys: [{ name: 'password', from: [{ store: 'vault', key: 'prod/db', property: null }] }],
    keysComplete: true,
    readers: [{ kind: 'Deployment', name: 'web', key: null, file: 'web.yaml', effect: 'stale' }],
  });
});

test.each([
  [{ secret: 'shop/api' }, ['api'], []],
  [{ reader: 'worker' }, [], ['sentry']],
  [{ remoteKey: 'prod/db' }, ['db'], []],
  [{ unread: true }, ['api'], []],
  [{ unwritten: true }, [], ['sentry']],
])('the inventory answers %o', async (query, written, unwritten) => {
  const listing = await list({ cwd: directoryWith(inventory), ...query });
  expect([listing.secrets, listing.unwritten].map((each) => each.map(({ name }) => name))).toEqual([
    written,
    unwritten,
  ]);
});

const password = (spec) => manifest('generators.external-secrets.io/v1alpha1', 'Password', { name: 'random', spec });
const withTemplate = (template) => externalSecret({ spec: { target: { template } } });

test.each([
  ['a Password', [password({}), externalSecret({ spec: generated })], ['password'], true],
  [
    'a Password with its own keys',
    [password({ secretKeys: ['a', 'b'] }), externalSecret({ spec: generated })],
    ['a', 'b'],
    true,
  ],
  ['a Password from elsewhere', externalSecret({ spec: generated }), [], false],
  [
    'a literal of plain lines',
    withTemplate({ templateFrom: [{ literal: 'port: 1\na: {{ .password }}' }] }),
    ['port', 'a'],
    true,
  ],
  [
    'a literal with a loop',
    withTemplate({ templateFrom: [{ literal: '{{ range $k, $v := . }}\n{{ $k }}: 1\n{{ end }}' }] }),
    [],
    false,
  ],
  ['a template for labels alone', withTemplate({ templateFrom: [{ target: 'Labels', literal: 'a: b' }] }), [], true],
  ['a merged template', withTemplate({ mergePolicy: 'Merge', data: { url: 'a' } }), ['password', 'url'], true],
  [
    'two writers that replace each other',
    [externalSecret(), secret({ stringData: { z: '' } })],
    ['password', 'z'],
    false,
  ],
])('the keys of %s', async (_, manifests, names, keysComplete) => {
  const [only] = (await list({ cwd: directoryWith({ 'all.yaml': manifests }) })).secrets;
  expect([only.keys.map(({ name }) => name), only.keysComplete]).toEqual([names, keysComplete]);
});

test('a key of the CSI driver comes from the object that is mounted under its name', async () => {
  const written = providerClass();
  const objects =
    '- objectName: prod/db\n  objectType: secretsmanager\n  jmesPath:\n    - path: pass\n      objectAlias: db\n';
  written.spec = { ...written.spec, provider: 'aws', parameters: { objects } };
  const [only] = (await list({ cwd: directoryWith({ 'class.yaml': written }) })).secrets;
  expect(only.keys).toMatchObject([{ name: 'password', from: [{ store: 'aws', key: 'prod/db', property: 'pass' }] }]);
});
