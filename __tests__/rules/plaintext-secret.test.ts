import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { sopsSecret } from '../support/operator-manifests';
import { certificate, cloudVersion, findingsOfRule, severities } from '../support/secrets';

const found = findingsOfRule('plaintext-secret');
const value = 'Zq7-tr0ub4dor';
const base64 = (text) => Buffer.from(text).toString('base64');
const pem = (label) => `-----BEGIN ${label}-----\n${base64(value.repeat(3))}\n-----END ${label}-----\n`;
const holding = (key, text) => secret({ stringData: { [key]: text } });
const templating = (data) => externalSecret({ spec: { target: { template: { data } } } });

test.each([
  ['stringData', holding('password', value)],
  ['data', secret({ data: { DB_PASSWORD: base64(value) } })],
  ['a key that says nothing', holding('stripe', value)],
  ['a private key', holding('tls.key', pem('EC PRIVATE KEY'))],
  ['a password in a URL', holding('url', `postgres://shop:${value}@db/shop`)],
  ['a file of settings', holding('config.yaml', `host: db\npassword: ${value}\n`)],
  [
    'registry credentials',
    holding('.dockerconfigjson', JSON.stringify({ auths: { registry: { auth: base64(value) } } })),
  ],
  ['a secret version', cloudVersion({ secretData: { value } })],
  ['a keystore password', certificate({ keystores: { jks: { create: true, password: value } } })],
  ['a literal in a template', templating({ apiKey: value })],
])('warns of %s without showing it', async (_, resource) => {
  const findings = await found({ 'db.yaml': resource });
  expect(findings).toMatchObject([{ severity: 'warning', effect: 'exposed' }]);
  expect(JSON.stringify(findings)).not.toMatch(new RegExp(`${value}|${base64(value).slice(0, 12)}`));
});

test('a value that sops left out of a file it encrypted is an error', async () => {
  const missed = sopsSecret(
    { name: 'db', stringData: { password: value } },
    { sops: { encrypted_suffix: undefined, encrypted_regex: '^data$' } },
  );
  const findings = await found({ 'db.yaml': missed });
  expect(findings).toMatchObject([{ severity: 'error', effect: 'exposed' }]);
  expect(JSON.stringify(findings)).not.toContain(value);
});

test('passes over placeholders', async () => {
  const placeholders = [
    '',
    'changeme',
    'REPLACE_ME',
    '${PASSWORD}',
    '$(PASSWORD)',
    '<password>',
    '<path:kv/db#password>',
    'xxxx',
    'TODO',
    'your-token-here',
    'op://vault/db/password',
    '__PASSWORD__',
  ];
  const resources = placeholders.flatMap((text, index) => [
    secret({ name: `text-${index}`, stringData: { password: text } }),
    secret({ name: `data-${index}`, data: { password: base64(text) } }),
  ]);
  expect(await found({ 'db.yaml': resources })).toEqual([]);
});

test.each([
  ['a certificate', holding('tls.crt', pem('CERTIFICATE'))],
  [
    'settings',
    secret({ stringData: { username: 'shop', DB_HOST: 'db', port: '5432', clientId: 'web', insecure: 'true' } }),
  ],
  [
    'settings under other names',
    secret({ stringData: { SYNC_PERIOD: '10h30m', SMTP_FROM: 'ops1@shop.io', AUTH: 'TLS' } }),
  ],
  ['a URL without a password', holding('repository', 'https://git.example/shop.git')],
  ['a file of settings without one', holding('config.yaml', 'host: db\npassword: ${PASSWORD}\n')],
  ['a template', templating({ password: '{{ .password }}', sslmode: 'require', flavour: 'sweet' })],
  [
    'a value that SOPS encrypted',
    {
      ...holding('password', 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]'),
      sops: { version: '3.9.0', mac: 'x' },
    },
  ],
])('passes over %s', async (_, resource) => {
  expect(await found({ 'db.yaml': resource })).toEqual([]);
});

test('only a value that the change adds is new', async () => {
  const findings = await found(
    { 'db.yaml': holding('password', value) },
    { 'db.yaml': secret({ stringData: { password: value, token: value } }) },
  );
  expect(findings.map(({ status }) => status)).toEqual(['new', 'existing']);
});

test('is a notice among examples, and nothing in rendered input', async () => {
  const files = { 'examples/db.yaml': holding('password', value) };
  expect(severities(await found(files))).toEqual(['notice']);
  expect(await found(files, undefined, { rendered: true })).toEqual([]);
});

test.each([
  ['password', 'enter your password'],
  ['password', 'Generate one with openssl'],
  ['token', 'my-secret-token'],
  ['password', 'password123'],
  ['accesskey', 'billing'],
  ['ACCESS_KEY', 'AKIAIOSFODNN7BILLING'],
  ['tuning.properties', 'billing.queue.drainBeforeShutdown=true\n'],
])('%s: %j is an instruction, a dummy, an account or a setting', async (key, text) => {
  const encoded = { [key]: base64(text) };
  expect(
    await found({
      'a.yaml': secret({ stringData: { [key]: text } }),
      'b.yaml': secret({ name: 'b', data: encoded }),
    }),
  ).toEqual([]);
});

test.each([
  ['PASSWORD=q7Zt4Lm9Xw2Rb8Vn5Kc3', [{ file: 'db.env', line: 2, severity: 'warning' }]],
  ['PASSWORD=changeme', []],
])('the env file of a generator with %s', async (line, expected) => {
  const kustomization = { secretGenerator: [{ name: 'db', envs: ['db.env'] }] };
  expect(await found({ 'kustomization.yaml': kustomization, 'db.env': `HOST=db\n${line}\n` })).toMatchObject(expected);
});
