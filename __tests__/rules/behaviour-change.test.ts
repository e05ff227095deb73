import { expect, test } from 'vitest';
import { externalSecret, helmRelease, manifest, pinned } from '../support/manifests';
import { checkChange, findingsFor } from '../support/repository';

const bump = async (operator, from, to, resources) =>
  findingsFor(
    await checkChange({ ...pinned(operator, from), 'app.yaml': resources }, pinned(operator, to)),
    'behaviour-change',
  );

const generated = (spec, kind = 'Password') =>
  externalSecret({
    spec: { data: undefined, dataFrom: [{ sourceRef: { generatorRef: { kind, name: 'db' } } }], ...spec },
  });
const beta = (spec) => externalSecret({ version: 'v1beta1', spec });
const store = (provider) =>
  manifest('external-secrets.io/v1beta1', 'ClusterSecretStore', { name: 'vault', spec: { provider } });
const aws = (service) => store({ aws: { service, region: 'eu-west-1' } });
const login = (userPass) =>
  store({ vault: { server: 'https://vault', auth: { userPass: { username: 'app', ...userPass } } } });
const versioned = beta({ data: [{ secretKey: 'a', remoteRef: { key: 'a', version: '3' } }] });
const finding = beta({ dataFrom: [{ find: { path: 'a' } }] });
const certificate = (spec) =>
  manifest('cert-manager.io/v1', 'Certificate', {
    spec: { secretName: 'tls', dnsNames: ['a'], issuerRef: { name: 'ca' }, ...spec },
  });
const item = (metadata) =>
  manifest('onepassword.com/v1', 'OnePasswordItem', { metadata, spec: { itemPath: 'vaults/a/items/b' } });
const awsSecret = (spec) => manifest('mumoshu.github.io/v1alpha1', 'AWSSecret', { spec });
const sops = (type) =>
  manifest('isindir.github.com/v1alpha3', 'SopsSecret', { spec: { secretTemplates: [{ name: 'db', type }] } });
const once = { refreshInterval: '0' };

test.each([
  [
    'external-secrets',
    '0.16.1',
    '0.19.1',
    'error',
    generated(once),
    generated({ ...once, target: { immutable: true } }),
  ],
  ['external-secrets', '0.16.1', '0.17.0', 'error', generated(once), generated(once, 'ECRAuthorizationToken')],
  ['external-secrets', '0.16.1', '0.17.0', 'warning', generated({ refreshInterval: '8760h' }), externalSecret()],
  ['external-secrets', '0.16.2', '0.16.1', 'error', generated(once), externalSecret()],
  [
    'external-secrets',
    '0.8.1',
    '0.9.0',
    'warning',
    [versioned, aws('ParameterStore')],
    [versioned, aws('SecretsManager')],
  ],
  [
    'external-secrets',
    '0.11.0',
    '0.12.1',
    'warning',
    [finding, aws('SecretsManager')],
    [finding, aws('ParameterStore')],
  ],
  ['external-secrets', '0.14.2', '0.14.3', 'warning', login({}), login({ path: 'user' })],
  [
    'cert-manager',
    '1.17.2',
    '1.18.0',
    'warning',
    certificate({}),
    certificate({ privateKey: { rotationPolicy: 'Never' } }),
  ],
  ['onepassword-operator', '1.3.0', '1.5.0', 'warning', item({ annotations: { reload: 'true' } }), item({})],
  [
    'aws-secret-operator',
    '0.5.0',
    '0.5.1',
    'warning',
    awsSecret({}),
    awsSecret({ metadata: { labels: { app: 'db' } } }),
  ],
  ['sops-secrets-operator', '0.9.2', '0.9.3', 'warning', sops('example.com/token'), sops('Opaque')],
])(
  '%s from %s to %s gives a %s on what it affects, and only there',
  async (operator, from, to, severity, affected, twin) => {
    expect(await bump(operator, from, to, affected)).toMatchObject([
      { file: 'app.yaml', severity, related: [{ file: '.secrets-preflight.yml' }] },
    ]);
    expect(await bump(operator, from, to, twin)).toEqual([]);
  },
);

test('a bump that does not cross the release is silent', async () => {
  expect(await bump('external-secrets', '0.16.2', '0.17.0', generated(once))).toEqual([]);
});

test('the cert-manager gate puts the change off until 1.20', async () => {
  const gate = { featureGates: 'DefaultPrivateKeyRotationPolicyAlways=false' };
  const found = async (from, to) => {
    const base = { 'operator.yaml': helmRelease('cert-manager', from, gate), 'app.yaml': certificate({}) };
    return findingsFor(
      await checkChange(base, { 'operator.yaml': helmRelease('cert-manager', to, gate) }),
      'behaviour-change',
    );
  };
  expect(await found('v1.17.2', 'v1.18.2')).toEqual([]);
  expect(await found('v1.19.1', 'v1.20.0')).toMatchObject([{ fix: 'safe' }]);
});

test.each([
  ['1.0.2', '1.1.0'],
  ['1.10.1', '1.11.0'],
])('the keys of a 1Password item matter from %s to %s when one is read by name', async (from, to) => {
  const reading = (optional) =>
    manifest('v1', 'Pod', {
      spec: { containers: [{ env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'db', key: 'a', optional } } }] }] },
    });
  expect(await bump('onepassword-operator', from, to, [item(), reading()])).toMatchObject([{ severity: 'warning' }]);
  expect(await bump('onepassword-operator', from, to, [item(), reading(true)])).toMatchObject([{ severity: 'notice' }]);
});
