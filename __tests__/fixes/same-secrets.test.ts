import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixFiles, planIn, to } from '../support/fixing';
import { externalSecret, helmRelease } from '../support/manifests';
import { clusterWide, generating } from '../support/operator-manifests';
import { commit, repositoryWith } from '../support/repository';

describe('a template moves to engine v2 as a safe fix only in a form that gives the same bytes', () => {
  const convert = (text) => {
    const spec = { target: { template: { data: { out: text } } } };
    return fixFiles({ 'a.yaml': externalSecret({ version: 'v1alpha1', spec }) }, to('external-secrets', '0.15.1'));
  };

  test.each([
    '{{ toString (base64decode $.password) | upper }}',
    '{{ $all := .password | fromJSON }}{{ $all.host }}:{{ index $all "port" }}{{ $all | toJSON }}',
    '{{ printf "%s is 100%% %q" .password (index . "password") }}',
    '{{ range $name, $value := . }}{{ $name }}={{ toString $value }}{{ else }}{{ len .password }}{{ end }}',
    '{{ with .password }}{{ toString . }}{{ end }}{{ range (.password | fromJSON).hosts }}{{ . }}{{ end }}',
  ])('%s is safe', async (text) => expect((await convert(text)).plan.files).toEqual(['a.yaml']));

  test.each([
    ['{{ $copy := $.password }}{{ $copy }}', 'without `toString`'],
    ['{{ with .password }}{{ . }}{{ end }}', 'without `toString`'],
    ['{{ toJSON (index . "password") }}', '`toJSON` gets a fetched value'],
    ['{{ .password | urlquery }}', '`urlquery` gets a fetched value'],
    ['{{ printf "%s %v" .password .password }}', '`printf` gets a fetched value'],
    ['{{ slice .password 0 3 | toString }}', '`slice` gets a fetched value'],
    ['{{ range .password }}x{{ end }}', 'ranges over the bytes'],
    ['{{ $v := "" }}{{ if true }}{{ $v = .password }}{{ end }}{{ $v }}', 'both fetched bytes and text'],
    ['{{ if .optional }}x{{ end }}', 'may be absent'],
    ['{{ define "a" }}{{ . }}{{ end }}{{ template "a" .password }}', 'not known to give the same'],
  ])('%s needs review', async (text, reason) => {
    const { plan, reasons } = await convert(text);
    expect(plan.files).toEqual([]);
    expect(reasons).toContain(reason);
  });
});

describe('moving a generated password to v1', () => {
  const old = (spec = {}) => generating({}, { version: 'v1beta1', spec });
  const convert = (resource, gitops = {}) =>
    fixFiles({ 'a.yaml': resource, '.secrets-preflight.yml': { gitops, operators: { 'external-secrets': '0.16.2' } } });

  test('needs review where a client-side apply would draw a new one', async () => {
    const { plan, reasons } = await convert(old());
    expect(plan.files).toEqual([]);
    expect(reasons).toMatch(/--review.*runs its generator again/);
  });

  test.each([
    ['under Flux', old(), { tool: 'flux' }],
    ['under a server-side apply', old(), { tool: 'argocd', serverSideApply: true }],
    ['when it never refreshes', old({ refreshInterval: '0' }), {}],
    ['when the Secret is immutable', old({ target: { immutable: true } }), {}],
    ['in a ClusterExternalSecret', clusterWide(old()), {}],
  ])('is safe %s', async (_, resource, gitops) => {
    expect((await convert(resource, gitops)).plan.files).toEqual(['a.yaml']);
  });
});

describe('an overlay that the config ignores', () => {
  const files = (target) => ({
    '.secrets-preflight.yml': { ignore: ['prod'], operators: { 'external-secrets': '0.17.0' } },
    'base/kustomization.yaml': { resources: ['db.yaml'] },
    'base/db.yaml': externalSecret({ version: 'v1beta1' }),
    'prod/kustomization.yaml': {
      resources: ['../base'],
      patches: [{ target, patch: '[{"op": "replace", "path": "/spec/data/0/remoteRef/key", "value": "other"}]' }],
    },
  });

  test('holds back the conversion that would strand its patch', async () => {
    const { plan, reasons } = await fixFiles(files({ kind: 'ExternalSecret', version: 'v1beta1' }));
    expect(plan.files).toEqual([]);
    expect(reasons).toContain('prod/kustomization.yaml has to change with it');
  });

  test('does not when its patch still applies', async () => {
    expect((await fixFiles(files({ kind: 'ExternalSecret' }))).plan.files).toEqual(['base/db.yaml']);
  });
});

test.each([
  ['a file', 'prod/db.yaml', '../staging/app/db.yaml', 'every release'],
  ['a folder', 'prod/app', '../staging/app', 'prod/app links to it'],
])('%s that another environment links to is not converted under it', async (_, link, target, reason) => {
  const cwd = repositoryWith({
    'staging/app/db.yaml': externalSecret({ version: 'v1beta1' }),
    'staging/eso.yaml': helmRelease('external-secrets', '0.17.0'),
    'prod/eso.yaml': helmRelease('external-secrets', '0.15.1'),
  });
  symlinkSync(target, join(cwd, link));
  commit(cwd);
  expect(await planIn(cwd)).toMatchObject({ files: [], leftOut: [{ reason: expect.stringContaining(reason) }] });
});
