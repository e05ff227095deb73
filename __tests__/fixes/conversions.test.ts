import { describe, expect, test } from 'vitest';
import { fixFiles, to } from '../support/fixing';
import { externalSecret, helmRelease, manifest, pinned } from '../support/manifests';
import { checkFiles } from '../support/repository';

const eso = (release, rest) => to('external-secrets', release, rest);

/** The one resource after the fix, and what the plan said. */
async function converted(resource, request) {
  const result = await fixFiles({ 'a.yaml': resource }, request);
  return { ...result, value: result.values('a.yaml').at(-1) };
}

const store = (version, provider) => manifest(`external-secrets.io/${version}`, 'SecretStore', { spec: { provider } });
const templated = (text) =>
  externalSecret({ version: 'v1alpha1', spec: { target: { template: { data: { url: text } } } } });

describe('External Secrets', () => {
  test('v1beta1 to v1 changes the version and the schema comment, and no other byte', async () => {
    const before = [
      '# yaml-language-server: $schema=https://example.com/v1beta1/external-secrets.io/externalsecret_v1beta1.json',
      '---',
      'apiVersion:   "external-secrets.io/v1beta1"  # was external-secrets.io/v1beta1',
      'kind: ExternalSecret',
      'metadata: {name: db}',
      'spec: {secretStoreRef: {name: s}, dataFrom: [{extract: {key: a}}]}',
      '# apiVersion: external-secrets.io/v1beta1',
    ].join('\r\n');
    const { text } = await converted(before, eso('0.17.0'));
    expect(text('a.yaml')).toBe(before.replace('_v1beta1', '_v1').replace('/v1beta1"', '/v1"'));
  });

  test.each([
    ['0.4.4', 'v1alpha1'],
    ['0.15.1', 'v1beta1'],
    ['0.16.2', 'v1'],
    ['2.9.0', 'v1'],
  ])('v1alpha1 goes to the newest version that %s serves', async (release, version) => {
    const { value } = await converted(externalSecret({ version: 'v1alpha1' }), eso(release));
    expect(value.apiVersion).toBe(`external-secrets.io/${version}`);
  });

  test('a plain fix follows the pin, and converts nothing when there is none', async () => {
    const files = { 'a.yaml': externalSecret({ version: 'v1beta1' }) };
    expect((await fixFiles(files)).plan).toMatchObject({ files: [], leftOut: [] });
    expect((await fixFiles({ ...files, ...pinned('external-secrets', '0.15.1') })).plan.files).toEqual([]);
    const { values } = await fixFiles({ ...files, 'eso.yaml': helmRelease('external-secrets', '0.17.0') });
    expect(values('a.yaml')[0].apiVersion).toBe('external-secrets.io/v1');
  });

  test('v1 goes back to v1beta1 for a release that has no v1', async () => {
    expect((await converted(externalSecret(), eso('0.15.1'))).value.apiVersion).toBe('external-secrets.io/v1beta1');
  });

  test('a base is not converted while one of its environments lacks the new version', async () => {
    const environment = (name, release) => ({
      [`${name}/kustomization.yaml`]: { resources: ['../base', 'eso.yaml'] },
      [`${name}/eso.yaml`]: helmRelease('external-secrets', release),
    });
    const { plan, reasons } = await fixFiles({
      'base/kustomization.yaml': { resources: ['a.yaml'] },
      'base/a.yaml': externalSecret({ version: 'v1beta1' }),
      ...environment('staging', '0.17.0'),
      ...environment('prod', '0.15.1'),
    });
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(/every release/);
  });

  test('`dataFrom` moves under `extract`, and a template moves to engine v2', async () => {
    const template = {
      data: { a: '{{ .a | base64decode | toString }} base64decode', b: '{{ (.b | toString | toBytes | fromJSON).c }}' },
    };
    const spec = { data: undefined, dataFrom: [{ key: 'k', property: 'p', version: '3' }], target: { template } };
    const { value } = await converted(externalSecret({ version: 'v1alpha1', spec }), eso('0.17.0'));
    expect(value.spec.dataFrom).toEqual([{ extract: { key: 'k', property: 'p', version: '3' } }]);
    expect(value.spec.target.template).toEqual({
      engineVersion: 'v2',
      data: { a: '{{ .a | b64dec | toString }} base64decode', b: '{{ (.b | toString | fromJson).c }}' },
    });
  });

  test('an explicit engine v1 is left for the releases that have it', async () => {
    const template = { engineVersion: 'v1', data: { a: '{{ .password | base64encode | toString }}' } };
    const resource = externalSecret({ version: 'v1beta1', spec: { target: { template } } });
    expect((await converted(resource, eso('0.15.1'))).plan.files).toEqual([]);
    expect((await converted(resource, eso('0.16.2'))).value.spec.target.template).toEqual({
      engineVersion: 'v2',
      data: { a: '{{ .password | b64enc | toString }}' },
    });
  });

  test.each([
    ['{{ .password | pkcs12key | pemPrivateKey }}', '{{ .password | pkcs12key }}'],
    ['{{ .password | toJSON }}', '{{ .password | toJson }}'],
    ['{{ .password }}', '{{ .password }}'],
  ])('%s needs review', async (before, after) => {
    expect((await converted(templated(before), eso('0.17.0'))).reasons).toContain('--review');
    const { value } = await converted(templated(before), eso('0.17.0', { review: true }));
    expect(value.spec.target.template).toEqual({ data: { url: after }, engineVersion: 'v2' });
  });

  test.each(['{{ .password | pemCertificate }}', '{{ .password | pkcs12cert | toString }}'])(
    '%s is not converted',
    async (text) => {
      const { plan, reasons } = await converted(templated(text), eso('0.17.0', { review: true }));
      expect(plan.files).toEqual([]);
      expect(reasons).toMatch(/engine v2/);
    },
  );

  test('moved fields of stores follow', async () => {
    const server = { url: 'https://k', caBundle: 'YQ==' };
    const kubernetes = { server, auth: { serviceAccount: { serviceAccount: { name: 'reader' } } } };
    const { value } = await converted(store('v1alpha1', { kubernetes }), eso('2.9.0'));
    expect(value.spec.provider.kubernetes.auth).toEqual({ serviceAccount: { name: 'reader' } });
  });

  test('a store whose provider is gone is withdrawn, and its neighbour is converted', async () => {
    const key = { name: 'a', key: 'b' };
    const alibaba = {
      regionID: 'r',
      auth: { secretRef: { accessKeyIDSecretRef: key, accessKeySecretSecretRef: key } },
    };
    const { values, reasons } = await converted(
      [store('v1beta1', { alibaba }), externalSecret({ version: 'v1beta1' })],
      eso('2.0.0'),
    );
    expect(values('a.yaml').map(({ apiVersion }) => apiVersion.split('/')[1])).toEqual(['v1beta1', 'v1']);
    expect(reasons).toMatch(/new error.*alibaba/);
  });

  test('PushSecrets, generators and references to them stay', async () => {
    const generatorRef = { apiVersion: 'generators.external-secrets.io/v1alpha1', kind: 'Password', name: 'p' };
    const { plan, values } = await fixFiles(
      {
        'a.yaml': externalSecret({ version: 'v1beta1', spec: { dataFrom: [{ sourceRef: { generatorRef } }] } }),
        'push.yaml': manifest('external-secrets.io/v1alpha1', 'PushSecret', {
          spec: { secretStoreRefs: [{ name: 's' }], selector: { secret: { name: 'db' } } },
        }),
        'README.md': 'apiVersion: external-secrets.io/v1beta1\nkind: ExternalSecret\n',
      },
      eso('2.9.0', { review: true }),
    );
    expect(plan.files).toEqual(['a.yaml']);
    expect(values('a.yaml')[0].spec.dataFrom[0].sourceRef.generatorRef).toEqual(generatorRef);
  });

  test('a finding says that the conversion mends it', async () => {
    const report = await checkFiles({
      'a.yaml': externalSecret({ version: 'v1beta1' }),
      ...pinned('external-secrets', '0.17.0'),
    });
    expect(report.findings.find(({ effect }) => effect === 'refused')?.fix).toBe('safe');
  });
});

const destination = { name: 'db', create: true };
const issuer = { secretName: 'tls', issuerRef: { name: 'ca' } };

test.each([
  [
    'cert-manager',
    '1.7.0',
    'Certificate',
    'cert-manager.io/v1alpha2',
    'cert-manager.io/v1',
    {
      ...issuer,
      organization: ['Shop'],
      subject: { countries: ['NL'] },
      keyAlgorithm: 'ecdsa',
      keySize: 256,
      keyEncoding: 'pkcs8',
      emailSANs: ['a@b.c'],
      uriSANs: ['a:b'],
    },
    {
      ...issuer,
      subject: { countries: ['NL'], organizations: ['Shop'] },
      privateKey: { algorithm: 'ECDSA', size: 256, encoding: 'PKCS8' },
      emailAddresses: ['a@b.c'],
      uris: ['a:b'],
    },
  ],
  [
    'secrets-store-csi-driver',
    '1.6.0',
    'SecretProviderClass',
    'secrets-store.csi.x-k8s.io/v1alpha1',
    'secrets-store.csi.x-k8s.io/v1',
    { provider: 'other', parameters: { a: 'b' } },
    { provider: 'other', parameters: { a: 'b' } },
  ],
  [
    'vault-secrets-operator',
    '1.4.1',
    'VaultStaticSecret',
    'secrets.hashicorp.com/v1alpha1',
    'secrets.hashicorp.com/v1beta1',
    { mount: 'kv', type: 'kv-v2', name: 'db', destination },
    { mount: 'kv', type: 'kv-v2', path: 'db', destination },
  ],
  [
    'vault-secrets-operator',
    '1.4.1',
    'VaultPKISecret',
    'secrets.hashicorp.com/v1alpha1',
    'secrets.hashicorp.com/v1beta1',
    { mount: 'pki', name: 'web', otherSans: 'a,b', destination },
    { mount: 'pki', role: 'web', otherSans: ['a', 'b'], destination },
  ],
  [
    'vault-secrets-operator',
    '1.4.1',
    'VaultDynamicSecret',
    'secrets.hashicorp.com/v1alpha1',
    'secrets.hashicorp.com/v1beta1',
    { mount: 'db', role: 'reader', destination },
    { mount: 'db', path: 'creds/reader', destination },
  ],
  [
    'config-connector',
    '1.85.0',
    'SecretManagerSecret',
    'secretmanager.cnrm.cloud.google.com/v1beta1',
    'secretmanager.cnrm.cloud.google.com/v1beta1',
    { replication: { automatic: true }, topics: [{ name: 'a', namespace: 'b' }, { external: 'c' }] },
    {
      replication: { automatic: true },
      topics: [{ topicRef: { name: 'a', namespace: 'b' } }, { topicRef: { external: 'c' } }],
    },
  ],
  [
    'sops-secrets-operator',
    '0.21.1',
    'SopsSecret',
    'isindir.github.com/v1alpha1',
    'isindir.github.com/v1alpha3',
    { secret_templates: [{ name: 'db', data: { password: 'abcd' } }] },
    { secretTemplates: [{ name: 'db', stringData: { password: 'abcd' } }] },
  ],
  [
    'onepassword-operator',
    '1.12.0',
    'OnePasswordItem',
    'onepassword.com/v1',
    'onepassword.com/v1',
    { item_path: 'vaults/a/items/b' },
    { itemPath: 'vaults/a/items/b' },
  ],
])('%s %s: %s', async (operator, release, kind, from, apiVersion, before, spec) => {
  const { values, reasons } = await fixFiles({
    'a.yaml': manifest(from, kind, { spec: before }),
    ...pinned(operator, release),
  });
  expect(values('a.yaml')[0], reasons).toEqual(manifest(apiVersion, kind, { spec }));
});

test('what no conversion leads from is listed', async () => {
  const old = manifest('certmanager.k8s.io/v1alpha1', 'Certificate', { spec: issuer });
  expect((await converted(old, to('cert-manager', '1.7.0'))).reasons).toMatch(/no conversion leads from/);
});

describe('kubernetes-external-secrets', () => {
  const old = (spec, name = 'db') => manifest('kubernetes-client.io/v1', 'ExternalSecret', { name, spec });
  const request = eso('2.9.0', { review: true });
  const aws = { backendType: 'secretsManager', region: 'eu-west-1', roleArn: 'arn:aws:iam::1:role/a' };

  test('keeps versions, decoding and templates, and shares one store', async () => {
    const data = [
      { name: 'a', key: 'k', property: 'l[0].m', versionId: '1234', versionStage: 'AWSPREVIOUS' },
      { name: 'b-c', key: 'k', versionStage: 'AWSPREVIOUS', isBinary: true, version: 3 },
    ];
    const template = { stringData: { url: '<%= data.a %>:<%= data["b-c"] %>' }, data: { fixed: 'aGk=', a: 'aGk=' } };
    const { values, reasons, cwd } = await fixFiles(
      {
        'a.yaml': old({
          ...aws,
          data,
          template,
          dataFrom: ['all'],
          dataFromWithOptions: [{ key: 'more', versionId: '9', isBinary: true }],
        }),
        'b.yaml': old({ ...aws, dataFrom: ['all'] }, 'other'),
      },
      request,
    );
    const [store, { spec }] = values('a.yaml');
    expect(store.spec, reasons).toEqual({
      provider: { aws: { service: 'SecretsManager', region: aws.region, role: aws.roleArn } },
    });
    expect(spec).toEqual({
      refreshInterval: '10s',
      secretStoreRef: { kind: 'SecretStore', name: store.metadata.name },
      data: [
        { secretKey: 'a', remoteRef: { key: 'k', property: 'l.0.m', version: 'uuid/1234' } },
        { secretKey: 'b-c', remoteRef: { key: 'k', version: 'AWSPREVIOUS', decodingStrategy: 'Base64' } },
      ],
      dataFrom: [{ extract: { key: 'all' } }, { extract: { key: 'more', version: 'uuid/9' } }],
      target: {
        template: { metadata: {}, mergePolicy: 'Merge', data: { url: '{{ .a }}:{{ index . "b-c" }}', fixed: 'hi' } },
      },
    });
    expect(values('b.yaml').map((each) => each.spec.secretStoreRef)).toEqual([spec.secretStoreRef]);
    expect((await checkFiles({}, { cwd, operators: { 'external-secrets': '2.9.0' } })).summary.errors).toBe(0);
  });

  test.each([
    ['vault', { vaultRole: 'r', vaultMountPoint: 'm', kvVersion: 1 }, 'vault', { key: 'k' }],
    ['systemManager', {}, 'aws', { key: 'k' }],
    ['azureKeyVault', { keyVaultName: 'v' }, 'azurekv', { key: 'k' }],
    ['gcpSecretsManager', { projectId: 'p' }, 'gcpsm', { key: 'k', version: '3' }],
    ['ibmcloudSecretsManager', {}, 'ibm', { key: 'k' }],
    ['akeyless', {}, 'akeyless', { key: 'k' }],
  ])('%s', async (backendType, settings, provider, remoteRef) => {
    const { values, reasons } = await converted(
      old({ backendType, ...settings, data: [{ name: 'a', key: 'k', version: 3 }] }),
      request,
    );
    const [store, secret] = values('a.yaml');
    expect(Object.keys(store.spec.provider ?? {}), reasons).toEqual([provider]);
    expect(secret.spec.data).toEqual([{ secretKey: 'a', remoteRef }]);
  });

  test('reads the old spellings, and turns a path into `find`', async () => {
    const properties = [{ path: '/app/' }, { name: 'a', key: 'k' }];
    const { value } = await converted(
      { ...old(), secretDescriptor: { backendType: 'systemManager', type: 'Opaque', properties } },
      request,
    );
    expect(value.spec).toMatchObject({
      data: [{ secretKey: 'a' }],
      dataFrom: [{ find: { path: '/app/', name: { regexp: '^/app/[^/]+$' } } }],
      target: { template: { type: 'Opaque' } },
    });
  });

  test.each([
    [{ ...aws, template: { stringData: { a: '<%= JSON.parse(data.a).b %>' } } }, request, /JavaScript/],
    [{ backendType: 'alicloudSecretsManager' }, request, /Alibaba/],
    [aws, eso('2.9.0'), /--review/],
  ])('is left as it is: %#', async (spec, asked, reason) => {
    const { plan, reasons } = await converted(old({ ...spec, data: [{ name: 'a', key: 'k' }] }), asked);
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(reason);
  });
});
