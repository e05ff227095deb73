import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { clusterStore, oldResources } from '../support/hand-overs';
import { manifest } from '../support/manifests';
import { cli, directoryWith } from '../support/repository';

const convert = (cwd, args = [], options = {}) => {
  const { status, stderr } = cli(
    cwd,
    ['fix', '--to', 'external-secrets=2.9.0', '--review', '--write', ...args],
    options,
  );
  expect(status, stderr).toBe(0);
  return stderr;
};
const shell = (cwd, script) => execFileSync('bash', ['-c', script], { cwd, encoding: 'utf8', stdio: 'pipe' });
const byKind = (text) => Object.fromEntries(loadAll(text).flatMap((each) => (each ? [[each.kind, each]] : [])));

test('Kustomize builds the new patches, with the store under its prefix and in its region', () => {
  const patch = '- op: replace\n  path: /spec/region\n  value: us-east-1\n';
  const cwd = directoryWith({
    'base/kustomization.yaml': { resources: ['db.yaml'] },
    'base/db.yaml': oldResources['kubernetes-external-secrets'].resource,
    'dev/kustomization.yaml': { resources: ['../base'] },
    'prod/kustomization.yaml': {
      namePrefix: 'prod-',
      resources: ['../base'],
      patches: [{ target: { kind: 'ExternalSecret' }, patch }],
    },
  });
  convert(cwd);
  for (const [overlay, region] of [
    ['dev', 'eu-west-1'],
    ['prod', 'us-east-1'],
  ]) {
    const { ExternalSecret, SecretStore } = byKind(shell(cwd, `kustomize build ${overlay}`));
    expect(SecretStore.spec.provider.aws.region).toBe(region);
    expect(ExternalSecret.spec.secretStoreRef.name).toBe(SecretStore.metadata.name);
  }
});

test('Helm prints the converted template, and no store where it prints no resource', () => {
  const cwd = directoryWith({
    'Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.0.0' },
    'values.yaml': { enabled: true, version: 'abc' },
    'templates/db.yaml': `{{- if .Values.enabled -}}
apiVersion: mumoshu.github.io/v1alpha1
kind: AWSSecret
metadata:
  name: {{ .Release.Name }}
spec:
  stringDataFrom:
    secretsManagerSecretRef:
      secretId: db
      versionId: {{ .Values.version | quote }}
{{- end }}
`,
  });
  convert(cwd);
  const { ExternalSecret, SecretStore } = byKind(shell(cwd, 'helm template web .'));
  expect(ExternalSecret.spec).toMatchObject({
    dataFrom: [{ extract: { key: 'db', version: 'uuid/abc' } }],
    secretStoreRef: { name: SecretStore.metadata.name },
  });
  expect(byKind(shell(cwd, 'helm template web . --set enabled=false'))).toEqual({});
});

test('with --decrypt, a SopsSecret gives its names and keys, and no value', () => {
  const secretTemplates = [{ name: 'login', labels: { team: 'shop' }, stringData: { password: 'correct-horse' } }];
  const cwd = directoryWith({
    'store.yaml': clusterStore,
    'plain.txt': manifest('isindir.github.com/v1alpha3', 'SopsSecret', { spec: { secretTemplates } }),
  });
  shell(
    cwd,
    'age-keygen -o key.txt && sops encrypt --age "$(age-keygen -y key.txt)" --encrypted-suffix Templates --input-type yaml --output-type yaml plain.txt > db.yaml',
  );
  const env = { ...process.env, SOPS_AGE_KEY_FILE: join(cwd, 'key.txt') };
  const said = convert(cwd, ['--from', 'sops-secrets-operator', '--decrypt'], { env });
  const text = readFileSync(join(cwd, 'db.yaml'), 'utf8');
  expect(loadAll(text)).toMatchObject([
    {
      kind: 'ExternalSecret',
      metadata: { name: 'login', namespace: 'shop' },
      spec: { data: [{ secretKey: 'password' }], target: { template: { metadata: { labels: { team: 'shop' } } } } },
    },
  ]);
  expect(text + said).not.toMatch(/correct-horse|ENC\[/);
});
