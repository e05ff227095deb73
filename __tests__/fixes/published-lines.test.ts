import { describe, expect, test } from 'vitest';
import { doubtsIn } from '../../src/fixes/line-shapes';
import { fixFiles, to } from '../support/fixing';
import { manifest, pinned } from '../support/manifests';

describe('a line', () => {
  test.each([
    ['elsewhere', 'apiVersion: external-secrets.io/v1'],
    ['elsewhere', '  "kind": "ExternalSecret",'],
    ['elsewhere', '{"kind":"Secret"}'],
    ['elsewhere', '    kind       = "ExternalSecret"'],
    ['elsewhere', '- - name: &app sonarr'],
    ['elsewhere', '<<: *defaults'],
    ['elsewhere', '---'],
    ['elsewhere', 'patch: |-'],
    ['elsewhere', 'EOT'],
    ['elsewhere', 'rotate: true #'],
    ['elsewhere', 'tier: 100'],
    ['elsewhere', 'timeout: 1h30m'],
    ['elsewhere', 'path: /metadata/annotations/example.com~1owner'],
    ['elsewhere', 'argocd.argoproj.io/sync-options: Prune=false,Delete=false'],
    ['elsewhere', '# yaml-language-server: $schema=https://schemas.example.com/externalsecret_v1.json'],
    ['elsewhere', '{{- if .Values.secrets.enabled }}'],
    ['elsewhere', 'name: {{ include "shop.fullname" . }}-db'],
    ['elsewhere', 'name: ${APP}'],
    ['resource', 'remoteRef: { key: prod/payments, property: password }'],
    ['resource', 'server: https://vault.example.com:8200'],
    ['resource', 'role: arn:aws:iam::123456789012:role/Reader'],
    ['resource', 'name: vault-1a2b3c4d'],
    ['resource', 'versionId: 0b5e7c1a-3f2d-4e6b-9a8c-1d2e3f4a5b6c'],
    ['resource', 'metadata: { labels: { team: shop } }'],
    ['labels', 'team: shop'],
    ['template', 'url: "postgres://app:{{ .password | b64dec }}@db:5432/shop"'],
    ['template', 'user: {{ index . "db-user" }}'],
    ['template', 'password: "{{ .password }}"'],
    ['template', 'config.yaml: |'],
  ])('%s may show %s', (place, line) => expect(doubtsIn(line, place)).toEqual([]));

  test.each([
    ['elsewhere', 'key: opensesame'],
    ['elsewhere', 'owner: opensesame'],
    ['elsewhere', 'team.example.com/note: opensesame'],
    ['elsewhere', 'namesake: opensesame'],
    ['elsewhere', 'pin: 1234'],
    ['elsewhere', '- opensesame'],
    ['elsewhere', 'opensesame: true'],
    ['elsewhere', 'name:opensesame'],
    ['elsewhere', 'name: &hunter2 db'],
    ['elsewhere', 'kind: Secret # opensesame'],
    ['elsewhere', '# yaml-language-server: $schema=https://bot:opensesame@example.com/a.json'],
    ['elsewhere', 'name: {{ .Values.name | default "opensesame" }}'],
    ['elsewhere', '{{/* opensesame */}}'],
    ['elsewhere', 'name: {{ .q7Zt4Lm9Xw2R }}'],
    ['elsewhere', 'name: ${APP:=q7Zt4Lm9Xw2R}'],
    ['elsewhere', `name: ${'db-'.repeat(30)}, `.repeat(30)],
    ['resource', 'username: opensesame'],
    ['resource', 'apiKey: opensesame'],
    ['resource', 'tokenSecretRef: opensesame'],
    ['resource', 'tokenSecretRef: { name: vault, key: hvs.q7Zt4Lm9Xw2R }'],
    ['resource', 'server: https://bot:opensesame@vault.example.com'],
    ['resource', 'name: 0b5e7c1a-3f2d-4e6b-9a8c-1d2e3f4a5b6c'],
    ['resource', 'metadata: { annotations: { role: opensesame } }'],
    ['resource', 'selector: { labels: { team: shop }, note: opensesame }'],
    ['labels', 'password: opensesame'],
    ['labels', 'stringData: { pin: opensesame }'],
    ['template', 'pin: abc'],
    ['template', 'url: "{{ .user }} opensesame"'],
    ['template', 'url: "{{ .user }} 123456"'],
    ['template', 'url: "postgres://app:admin@{{ .host }}"'],
    ['template', 'url: "host={{ .host }} password=admin"'],
    ['template', 'q7Zt4Lm9Xw2R: "{{ .user }}"'],
    ['template', 'user: "{{ .user }}" # opensesame'],
  ])('%s hides %s', (place, line) => expect(doubtsIn(line, place)).not.toEqual([]));

  test.each([
    ['path: /spec/data/0/remoteRef/key', []],
    ['path: /spec/provider/fake/token', ['prod/db']],
    ['path: /data/key', ['prod/db']],
  ])('that holds the value of a JSON patch is judged by its %s', (above, doubts) =>
    expect(doubtsIn('value: prod/db', 'elsewhere', above)).toEqual(doubts),
  );
});

describe('a patch', () => {
  const head = 'apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata:\n  name: db\n';
  const spec = 'spec:\n  secretStoreRef:\n    name: vault\n  dataFrom:\n    - extract:\n        key: db\n';
  const old = (head + spec).replace('/v1', '/v1beta1');
  const planOf = async (text, request = { review: true }) =>
    (await fixFiles({ 'db.yaml': text, ...pinned('external-secrets', '0.17.0') }, request)).plan;

  test.each([
    ['a comment after the change', old.replace('\n', '\n# opensesame\n')],
    ['a comment on the changed line', old.replace('\n', ' # opensesame\n')],
    ['an annotation after the change', `${head}  annotations:\n    rotate: true\n    role: opensesame\n${spec}`],
    ['a value in an unknown field', `${head}${spec}  refreshinterval: 1h\n  login: { role: opensesame }\n`],
    ['a value of the wrong type', `${head}${spec}  refreshinterval: 1h\n  refreshPolicy: opensesame\n`],
    [
      'a value that a respelling makes part of a template',
      `${head}${spec}  target:\n    template:\n      Data:\n        name: opensesame\n`,
    ],
    [
      'ciphertext in a name',
      `${head}${spec}  refreshinterval: 1h\n  target: { name: "ENC[AES256_GCM,data:opensesame]" }\n`,
    ],
  ])('is not printed if it needs %s', async (_, text) => {
    const plan = await planOf(text);
    expect(JSON.stringify(plan)).not.toContain('opensesame');
    expect(plan.diff).toBe('');
  });

  test('is not printed if one of several lines that go could hold a value', async () => {
    const body = 'backendType: secretsManager\n  region: eu-west-1 # opensesame\n  dataFrom:\n    - db\n';
    const text = `${head.replace('external-secrets.io', 'kubernetes-client.io')}spec:\n  ${body}`;
    const { plan } = await fixFiles({ 'db.yaml': text }, to('external-secrets', '0.17.0', { review: true }));
    expect([plan.files, plan.diff]).toEqual([['db.yaml'], '']);
  });

  test('shows no value that a template gets through a merge key', async () => {
    const template = '  target:\n    template:\n      <<:\n        data:\n          name: opensesame\n';
    const plan = await planOf(`${head}${spec}${template.replace('<<:', 'engineVersion: V2\n      <<:')}`);
    expect(plan.files).toEqual(['db.yaml']);
    expect(plan.diff).not.toContain('opensesame');
  });

  test('shows a setting that another rule has a finding on', async () => {
    const target = '  refreshinterval: 1h\n  target:\n    deletionPolicy: Merge\n    creationPolicy: None\n';
    expect((await planOf(head + spec + target)).diff).toContain('deletionPolicy: Merge\n     creationPolicy: None');
  });

  test('shows no value of a Terraform object', async () => {
    const object = [
      'resource "kubernetes_manifest" "db" {\n  manifest = {\n    kind = "ExternalSecret"\n    metadata = { name = "db" }',
      'spec = { secretStoreRef = { name = "vault" }, target = { template = { data = { name = "opensesame" } } } }',
      'apiVersion = "external-secrets.io/v1beta1"\n  }\n}\n',
    ].join('\n    ');
    const { plan } = await fixFiles({ 'main.tf': object }, to('external-secrets', '0.17.0'));
    expect(plan.diff).toContain('+    apiVersion = "external-secrets.io/v1"');
    expect(plan.diff).not.toContain('opensesame');
  });

  test('for review is no suggestion', async () => {
    const { diff, suggestions } = await planOf(`${head}${spec}  target:\n    creationPolicy: Ownr\n`);
    expect([diff.includes('Owner'), suggestions]).toEqual([true, []]);
  });

  test('gives the line of a fix that it leaves out', async () => {
    const { leftOut } = await planOf(`---\n${old.replace('\n', '\n# note\n')}`);
    expect(leftOut).toMatchObject([
      { status: 'write-only', reason: expect.stringContaining('line 2 of db.yaml or the one after it') },
    ]);
  });

  test('has less context where a line may not be shown, on either side', async () => {
    const { diff } = await planOf(`# opensesame\n---\n${old.replace('metadata:\n', '# opensesame\nmetadata:\n')}`);
    expect(diff.slice(diff.indexOf('@@'))).toBe(
      '@@ -2,3 +2,3 @@\n ---\n-apiVersion: external-secrets.io/v1beta1\n+apiVersion: external-secrets.io/v1\n kind: ExternalSecret\n',
    );
  });

  test.each([
    [
      'a misspelt field with what it holds',
      (head + spec).replace('extract', 'Extract'),
      '+    - extract:\n         key: db\n',
    ],
    ['a misspelt value', `${head}${spec}  target:\n    creationPolicy: Ownr\n`, '-    creationPolicy: Ownr\n'],
    ['labels', `${head}  labels:\n    tier: 1\n    team: shop\n${spec}`, '     team: shop\n spec:\n'],
    [
      'the fields after the annotations',
      `${head}  annotations: {}\n${spec.replace('dataFrom', 'datafrom')}`,
      '         key: db\n',
    ],
    [
      'an item of a List',
      `apiVersion: v1\nkind: List\nitems:\n  - ${(head + spec).replace('extract', 'Extract').replaceAll('\n', '\n    ').trim()}\n`,
      'key: db\n',
    ],
  ])('shows %s', async (_, text, lines) => expect((await planOf(text)).diff).toContain(lines));

  test('carries a conversion to another operator whole', async () => {
    const roleArn = 'arn:aws:iam::123456789012:role/reader';
    const data = [{ key: 'shop/db', name: 'user', property: 'user' }];
    const body = { backendType: 'secretsManager', region: 'eu-west-1', roleArn, data };
    const files = { 'db.yaml': manifest('kubernetes-client.io/v1', 'ExternalSecret', { spec: body }) };
    const { plan } = await fixFiles(files, to('external-secrets', '0.17.0', { review: true }));
    expect([plan.leftOut, plan.diff]).toEqual([[], expect.stringContaining('+kind: SecretStore')]);
  });

  test.each([
    ['', 1],
    ['    # opensesame\n', 0],
  ])('becomes a suggestion only if the lines between its changes may be shown: %j', async (line, count) => {
    const body = `spec:\n  dataFrom:\n    - key: db\n  secretStoreRef:\n${line}    name: vault\n`;
    const text = `kind: ExternalSecret\nmetadata:\n  name: db\n${body}apiVersion: external-secrets.io/v1alpha1\n`;
    const { diff, suggestions } = await planOf(text, {});
    expect([diff.includes('extract:'), suggestions.length]).toEqual([true, count]);
  });
});
