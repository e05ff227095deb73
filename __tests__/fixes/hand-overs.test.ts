import { describe, expect, test } from 'vitest';
import { analyse } from '../../src/findings/analysis';
import { openWorkspace } from '../../src/run/workspace';
import { fixFiles, planIn, to } from '../support/fixing';
import { clusterStore, definition, encryptedSecret, oldResources } from '../support/hand-overs';
import { externalSecret, manifest, pinned } from '../support/manifests';
import {
  awsSecret,
  awsSource,
  encrypted,
  sealedSecret,
  sopsSecret,
  store,
  versionId,
} from '../support/operator-manifests';
import { directoryWith } from '../support/repository';

const request = (rest = {}) => to('external-secrets', '2.9.0', { review: true, ...rest });

/** `built(kind)` has what each overlay builds after the conversion. */
async function handOver(files, rest = {}) {
  const result = await fixFiles(files, request(rest));
  const { resources } = await analyse(await openWorkspace({ cwd: result.cwd }));
  const built = (kind) =>
    Object.fromEntries(
      resources.flatMap((each) => (each.kind === kind ? [[each.build?.overlays.at(-1) ?? each.file, each.value]] : [])),
    );
  const doubts = result.plan.made.flatMap((each) => each.doubts ?? []).join('\n');
  return { ...result, built, doubts, spec: built('ExternalSecret')['db.yaml']?.spec };
}

const overlaid = (resource, prod, files = {}) => ({
  'base/kustomization.yaml': { resources: ['db.yaml'] },
  'base/db.yaml': resource,
  'staging/kustomization.yaml': { resources: ['../base'] },
  'prod/kustomization.yaml': { resources: ['../base'], ...prod },
  ...files,
});
const merging = ({ resource, patch }) =>
  overlaid(resource, { patches: [{ path: 'patch.yaml' }] }, { 'prod/patch.yaml': { ...resource, spec: patch } });
const operating = (resource, ...operations) =>
  overlaid(resource, { patches: [{ target: { kind: resource.kind }, patch: JSON.stringify(operations) }] });
const chart = (template) => ({
  'Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
  'templates/db.yaml': template,
});
const operator = (image, args = []) =>
  manifest('apps/v1', 'Deployment', { spec: { template: { spec: { containers: [{ name: 'a', image, args }] } } } });

describe('aws-secret-operator', () => {
  const old = oldResources['aws-secret-operator'];

  test('keeps the type, the labels, the pinned versions and which source wins', async () => {
    const metadata = { labels: { team: 'shop' } };
    const arn = 'arn:aws:secretsmanager:eu-north-1:111122223333:secret:tls';
    const { spec, built, doubts, reasons } = await handOver({
      'db.yaml': awsSecret({
        stringDataFrom: awsSource(),
        dataFrom: awsSource({ secretId: arn }),
        type: 'a/b',
        metadata,
      }),
    });
    const {
      metadata: { name },
      spec: { provider },
    } = built('SecretStore')['db.yaml'];
    expect(spec, reasons).toEqual({
      secretStoreRef: { kind: 'SecretStore', name },
      dataFrom: [
        { extract: { key: arn, version: `uuid/${versionId}`, decodingStrategy: 'Base64' } },
        { extract: { key: 'prod/db', version: `uuid/${versionId}` } },
      ],
      target: { template: { type: 'a/b', metadata } },
    });
    expect(provider).toEqual({ aws: { service: 'SecretsManager', region: 'eu-north-1' } });
    expect(doubts).toContain('`AWSVersionId`');
  });

  test('keeps the `app` label of a release that sets it', async () => {
    const { spec } = await handOver({ 'db.yaml': old.resource, ...pinned('aws-secret-operator', '0.5.0') });
    expect(spec.target.template.metadata).toEqual({ labels: { app: 'db' } });
  });

  test.each([
    ['a merge patch', merging(old)],
    [
      'a JSON patch',
      operating(old.resource, {
        op: 'replace',
        path: '/spec/stringDataFrom/secretsManagerSecretRef/versionId',
        value: old.patch.stringDataFrom.secretsManagerSecretRef.versionId,
      }),
    ],
  ])('follows %s', async (_, files) => {
    const { built, reasons } = await handOver(files);
    expect(reasons).not.toMatch(/not converted|Not fixed/);
    const { prod, staging } = built('ExternalSecret');
    expect(prod.spec.dataFrom).toEqual([
      { extract: { key: 'prod/db', version: expect.stringMatching(/^uuid\/9999/) } },
    ]);
    expect(staging.spec.dataFrom[0].extract.version).toBe(`uuid/${versionId}`);
  });

  test('points at the store by the name that an overlay gives it', async () => {
    const { built, reasons } = await handOver(overlaid(old.resource, { namePrefix: 'prod-' }));
    expect(reasons).toBe('');
    for (const overlay of ['prod', 'staging'])
      expect(built('ExternalSecret')[overlay].spec.secretStoreRef.name).toBe(
        built('SecretStore')[overlay].metadata.name,
      );
  });

  test.each([
    ['{{ .Values.version }}', 'uuid/{{ .Values.version }}'],
    ['"{{ .Values.version }}"', '"uuid/{{ .Values.version }}"'],
    ['{{ .Values.version | quote }}', '{{ print "uuid/" (.Values.version) | quote }}'],
    ['${VERSION}', 'uuid/${VERSION}'],
  ])('puts the prefix before %s in a chart', async (before, after) => {
    const { text, reasons } = await handOver(
      chart(`{{- if .Values.enabled }}
apiVersion: mumoshu.github.io/v1alpha1
kind: AWSSecret
metadata:
  name: {{ .Release.Name }}-db
  labels:
    {{- include "shop.labels" . | nindent 4 }}
spec:
  stringDataFrom:
    secretsManagerSecretRef:
      secretId: {{ .Values.id }} # in AWS
      versionId: ${before}
{{- end }}
`),
    );
    expect(text('templates/db.yaml'), reasons).toContain(`key: {{ .Values.id }} # in AWS\n        version: ${after}\n`);
    expect(text('templates/db.yaml')).toMatch(/^\{\{- if[^]*kind: SecretStore[^]*secretStoreRef[^]*\{\{- end \}\}\n$/);
  });

  test('stays where a pod reads the key that would go', async () => {
    const env = [{ name: 'V', valueFrom: { secretKeyRef: { name: 'db', key: 'AWSVersionId' } } }];
    const pod = manifest('v1', 'Pod', { name: 'web', spec: { containers: [{ name: 'web', env }] } });
    const { plan, reasons } = await handOver({ 'db.yaml': old.resource, 'pod.yaml': pod });
    expect(plan.files).toEqual([]);
    expect(reasons).toContain('Pod web reads a key');
  });

  test('a health check follows the kind', async () => {
    const healthChecks = [{ apiVersion: old.resource.apiVersion, kind: 'AWSSecret', name: 'db' }];
    const flux = manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
      spec: { path: './apps', healthChecks },
    });
    const { values } = await handOver({ 'apps/db.yaml': old.resource, 'flux.yaml': flux });
    expect(values('flux.yaml')[0].spec.healthChecks).toEqual([
      { apiVersion: 'external-secrets.io/v1', kind: 'ExternalSecret', name: 'db' },
    ]);
  });
});

describe('tuenti secrets-manager', () => {
  const keysMap = {
    'tls.crt': { path: 'secret/data/tls', key: 'crt', encoding: 'base64' },
    'tls.key': { path: 'secret/data/tls', key: '', encoding: 'text' },
  };
  const labels = { team: 'shop' };

  test('keeps the name, type, keys, encoding and labels, and takes the store from its arguments', async () => {
    const args = [
      '--vault.url=https://vault:8200',
      '--vault.auth-method',
      'kubernetes',
      '--vault.kubernetes-role=apps',
    ];
    const { spec, built, reasons } = await handOver({
      'db.yaml': definition({ name: 'tls', type: 'kubernetes.io/tls', keysMap }, { labels }),
      'operator.yaml': operator('tuentitech/secrets-manager:v2.1.0', args),
    });
    expect(spec, reasons).toMatchObject({
      target: { name: 'tls', template: { type: 'kubernetes.io/tls', metadata: { labels } } },
    });
    expect(spec.data).toEqual([
      { secretKey: 'tls.crt', remoteRef: { key: 'secret/data/tls', property: 'crt', decodingStrategy: 'Base64' } },
      { secretKey: 'tls.key', remoteRef: { key: 'secret/data/tls', property: 'data' } },
    ]);
    expect(built('SecretStore')['db.yaml'].spec.provider.vault).toEqual({
      server: 'https://vault:8200',
      version: 'v2',
      auth: { kubernetes: { mountPath: 'kubernetes', role: 'apps' } },
    });
  });

  test.each([
    ['1.1.0', { name: 'db', template: { metadata: {} } }],
    ['2.1.0', { name: 'db' }],
  ])('copies labels only if %s did', async (release, target) => {
    const { spec } = await handOver({
      'db.yaml': definition({}, { labels }),
      ...pinned('tuenti-secrets-manager', release),
    });
    expect(spec.target).toEqual(target);
  });

  test('follows a patch that changes one key and adds another', async () => {
    const { built, reasons } = await handOver(merging(oldResources['tuenti-secrets-manager']));
    expect(built('ExternalSecret').prod?.spec.data, reasons).toEqual([
      { secretKey: 'password', remoteRef: { key: 'secret/data/prod', property: 'password' } },
      { secretKey: 'user', remoteRef: { key: 'secret/data/prod', property: 'user' } },
    ]);
  });

  test("keeps an overlay's labels on a Secret with a type", async () => {
    const { built, reasons } = await handOver(overlaid(definition({ type: 'a/b' }), { commonLabels: labels }));
    expect(built('ExternalSecret').prod?.spec.target.template.metadata, reasons).toEqual({ labels });
  });

  test('converts a template, unless a loop writes its keys', async () => {
    const template = (keys) =>
      chart(`apiVersion: secrets-manager.tuenti.io/v1alpha1
kind: SecretDefinition
metadata:
  name: db
spec:
  name: {{ .Release.Name }}-db
  keysMap:
${keys}`);
    const { text, reasons } = await handOver(
      template('    password:\n      path: {{ .Values.path | quote }}\n      key: pw\n'),
    );
    expect(text('templates/db.yaml'), reasons).toMatch(
      /secretKey: password\s+remoteRef:\s+key: \{\{ .Values.path \| quote \}\}\s+property: pw/,
    );
    const loop = '  {{- range .Values.keys }}\n    {{ . }}:\n      path: a\n      key: b\n  {{- end }}\n';
    expect((await handOver(template(loop))).reasons).toContain('template logic decides');
  });
});

describe('kubernetes-external-secrets', () => {
  const old = oldResources['kubernetes-external-secrets'];
  const regions = (stores) => [stores.staging, stores.prod].map((each) => each?.spec.provider.aws.region);

  test.each([
    ['a merge patch', merging(old)],
    ['a JSON patch', operating(old.resource, { op: 'replace', path: '/spec/region', value: 'us-east-1' })],
  ])('the region of %s goes to the store of its overlay', async (_, files) => {
    const { built, reasons } = await handOver(files);
    expect(regions(built('SecretStore')), reasons).toEqual(['eu-west-1', 'us-east-1']);
    expect(built('ExternalSecret').prod.spec.region).toBeUndefined();
  });

  test('a chart keeps its expressions, and needs --into when they decide the store', async () => {
    const template = (region) =>
      chart(`apiVersion: kubernetes-client.io/v1
kind: ExternalSecret
metadata:
  name: {{ .Release.Name }}
spec:
  backendType: secretsManager
  region: ${region}
  data:
    - name: password
      key: {{ .Values.key }}
      versionId: {{ .Values.version | quote }}
`);
    const converted = /key: \{\{ .Values.key \}\}\s+version: \{\{ print "uuid\/"/;
    expect((await handOver(template('eu-west-1'))).text('templates/db.yaml')).toMatch(converted);
    expect((await handOver(template('{{ .Values.region }}'))).reasons).toContain('--into');
    expect((await handOver(template('{{ .Values.region }}'), { into: 'main' })).text('templates/db.yaml')).toMatch(
      converted,
    );
  });

  test('stores first and the rest later give the same as all at once', async () => {
    const { cwd, built, text } = await handOver(merging(old), { storesOnly: true });
    expect(regions(built('SecretStore'))).toEqual(['eu-west-1', 'us-east-1']);
    expect(built('ExternalSecret').prod.apiVersion).toBe('kubernetes-client.io/v1');
    (await planIn(cwd, request())).write();
    const atOnce = await handOver(merging(old));
    for (const file of Object.keys(merging(old))) expect(text(file)).toBe(atOnce.text(file));
  });

  test('a patch that would start to reach it holds it back', async () => {
    const patch = '[{"op": "add", "path": "/spec/refreshInterval", "value": "1h"}]';
    const files = overlaid(old.resource, { patches: [{ target: { group: 'external-secrets.io' }, patch }] });
    const { plan, reasons } = await handOver(files);
    expect(plan.files).toEqual([]);
    expect(reasons).toContain('prod would then build');
  });
});

describe('values that are encrypted in Git', () => {
  const withStore = (files) => ({ 'store.yaml': clusterStore, ...files });
  const sealed = { from: 'sealed-secrets' };

  test('stay as they are unless --from asks for them', async () => {
    const { plan } = await handOver(withStore({ 'a.yaml': sealedSecret(), 'b.yaml': encryptedSecret({ name: 'b' }) }));
    expect(plan).toMatchObject({ files: [], leftOut: [] });
  });

  test('a SealedSecret keeps its keys and its template', async () => {
    const data = { url: 'db://{{ index . "password" }}' };
    const metadata = { name: 'db', creationTimestamp: null, labels: { team: 'shop' } };
    const resource = sealedSecret({ template: { type: 'a/b', metadata, data, immutable: true } });
    const { spec, reasons } = await handOver(withStore({ 'db.yaml': resource }), sealed);
    expect(spec, reasons).toEqual({
      secretStoreRef: { kind: 'ClusterSecretStore', name: 'main' },
      target: {
        immutable: true,
        template: { type: 'a/b', metadata: { labels: { team: 'shop' } }, data, mergePolicy: 'Merge' },
      },
      data: [
        { secretKey: 'password', remoteRef: { key: expect.stringMatching(/^shop-db-\w{8}$/), property: 'password' } },
      ],
    });
  });

  test('an overlay with its own ciphertext gets its own secret in the store', async () => {
    const { built, reasons, text } = await handOver(withStore(merging(oldResources['sealed-secrets'])), sealed);
    expect(reasons).not.toMatch(/not converted|Not fixed/);
    const { prod, staging } = built('ExternalSecret');
    expect(prod.spec.data[0].remoteRef.key).not.toBe(staging.spec.data[0].remoteRef.key);
    expect(text('prod/patch.yaml')).not.toContain('encryptedData');
  });

  test('a chart is converted, unless its values hold the ciphertext', async () => {
    const template = (value) =>
      withStore(
        chart(
          `apiVersion: bitnami.com/v1alpha1\nkind: SealedSecret\nmetadata:\n  name: db\n  namespace: {{ .Release.Namespace }}\nspec:\n  encryptedData:\n    password: ${value}\n`,
        ),
      );
    const { text } = await handOver(template(sealedSecret().spec.encryptedData.password), sealed);
    expect(text('templates/db.yaml')).toMatch(/kind: ExternalSecret[^]*\.Release\.Namespace[^]*secretKey: password/);
    expect((await handOver(template('{{ .Values.sealed }}'), sealed)).reasons).toContain('only known at deploy time');
  });

  test('an encrypted Secret is replaced, and nothing of SOPS is left', async () => {
    const files = withStore(overlaid(encryptedSecret({ type: 'a/b' }), { namespace: 'prod' }));
    const { built, text, reasons } = await handOver(files, { from: 'sops' });
    expect(built('ExternalSecret').prod, reasons).toMatchObject({
      metadata: { name: 'db', namespace: 'prod' },
      spec: { data: [{ secretKey: 'password' }], target: { template: { type: 'a/b' } } },
    });
    expect(text('base/db.yaml')).not.toMatch(/sops|ENC/);
  });

  test('a SopsSecret becomes an ExternalSecret for each template, if their names can be read', async () => {
    const from = 'sops-secrets-operator';
    const secretTemplates = ['a', 'b'].map((name) => ({ name, stringData: { [`${name}-key`]: encrypted('example') } }));
    const { values, reasons } = await handOver(
      withStore({ 'db.yaml': sopsSecret({}, { spec: { secretTemplates } }) }),
      { from },
    );
    expect(
      values('db.yaml').map(({ metadata, spec }) => [metadata.name, spec.data?.[0].secretKey]),
      reasons,
    ).toEqual([
      ['a', 'a-key'],
      ['b', 'b-key'],
    ]);
    const hidden = await handOver(withStore({ 'db.yaml': sopsSecret({ name: encrypted('db') }) }), { from });
    expect(hidden.reasons).toContain('--decrypt');
  });

  const key = { name: 'db', namespace: 'shop', key: 'password' };
  const login = store({ vault: { server: 'https://vault', auth: { tokenSecretRef: key } } });
  const configMap = manifest('v1', 'ConfigMap');
  test.each([
    ["the store's own credentials", { 'store.yaml': login, 'db.yaml': encryptedSecret() }, 'cannot come from a store'],
    ['a Secret with no store to go to', { 'db.yaml': encryptedSecret() }, '--into'],
    ['a Secret that Kustomize renames', withStore(overlaid(encryptedSecret(), { nameSuffix: '-a' })), 'renames'],
    [
      'a Secret that is signed with another kind',
      withStore({ 'db.yaml': [encryptedSecret(), configMap] }),
      'other kinds',
    ],
  ])('%s is left, with the reason', async (_, files, reason) => {
    const { plan, reasons } = await handOver(files, { from: 'sops' });
    expect(plan.files).toEqual([]);
    expect(reasons).toContain(reason);
  });
});

describe('what is asked for', () => {
  const files = {
    'db.yaml': oldResources['aws-secret-operator'].resource,
    'own.yaml': externalSecret({ name: 'own', version: 'v1beta1' }),
  };

  test.each([
    [undefined, ['db.yaml', 'own.yaml']],
    ['aws-secret-operator', ['db.yaml']],
    ['external-secrets', ['own.yaml']],
  ])('--from %s converts %s', async (from, changed) => {
    expect((await handOver(files, { from })).plan.files).toEqual(changed);
  });

  test('--into writes no store', async () => {
    const { values } = await handOver(files, { into: 'main' });
    expect(values('db.yaml')).toMatchObject([
      { spec: { secretStoreRef: { kind: 'ClusterSecretStore', name: 'main' } } },
    ]);
  });

  test('an upgrade without --review is not failed by a hand-over that it did not ask for', async () => {
    const { plan } = await handOver(files, { review: false });
    expect(plan).toMatchObject({ files: ['own.yaml'], leftOut: [{ file: 'db.yaml', status: 'optional' }] });
  });

  test('an unknown --from is refused', async () => {
    await expect(planIn(directoryWith(files), request({ from: 'vault' }))).rejects.toThrow('sealed-secrets');
  });
});
