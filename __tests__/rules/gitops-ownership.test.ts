import { describe, expect, test } from 'vitest';
import { externalSecret, manifest, secret } from '../support/manifests';
import { contentOf } from '../support/repository';
import {
  application,
  certificate,
  chart,
  config,
  findingsOfRule,
  fixedFile,
  generated,
  kustomization,
  secretDefinition,
  severities,
} from '../support/secrets';

const found = findingsOfRule('gitops-ownership');
const unowned = (metadata = {}, target = {}, spec = {}) =>
  externalSecret({ metadata, spec: { target: { creationPolicy: 'Orphan', ...target }, ...spec } });
const under = (gitops, resources = unowned(), operators) =>
  found({ ...config({ gitops, operators }), 'app/db.yaml': resources });

const byLabel = { tool: 'argocd', trackingMethod: 'label' };
const looping = { ...byLabel, prune: true, selfHeal: true };
const spared = { 'argocd.argoproj.io/sync-options': 'ServerSideApply=true, Prune=false' };
const hidden = { 'argocd.argoproj.io/compare-options': 'IgnoreExtraneous' };
const owned = externalSecret();

describe('the decision table', () => {
  test.each([
    ['1: nothing is copied', looping, unowned({}, { template: {} })],
    ['2: the Secret has an owner', looping, owned],
    ['3: annotation tracking', { ...looping, trackingMethod: 'annotation' }, unowned()],
    ['3: annotation+label tracking', { ...looping, trackingMethod: 'annotation+label', version: '2.4.9' }, unowned()],
    ['3: the default of 3.0', { tool: 'argocd', version: '3.0.0', prune: true }, unowned()],
    ['4: both guards', looping, unowned({ annotations: { ...spared, ...hidden } })],
    ['11: current Flux', { tool: 'flux', version: '0.15.0', prune: true }, unowned()],
    ['11: Helm', { tool: 'helm' }, unowned()],
    ['11: kapp', { tool: 'kapp' }, unowned()],
    ['15: old Flux that does not prune', { tool: 'flux', version: '0.14.1', prune: false }, unowned()],
    ['15: kubectl that does not prune', { tool: 'kubectl' }, owned],
    ['15: server-side kubectl', { tool: 'kubectl', prune: true, serverSideApply: true }, owned],
    ['15: an operator that skips last-applied', { tool: 'kubectl', prune: true }, secretDefinition()],
    ['15: an ApplySet without a Secret', { tool: 'applyset', prune: true }, owned],
    ['17: an unknown tool and an owner', undefined, owned],
  ])('is silent in row %s', async (_, gitops, resource) => {
    expect(await under(gitops, resource)).toEqual([]);
  });

  test.each([
    ['5', looping, unowned({ annotations: spared }), 'warning', 'drift', 'stays out of sync'],
    ['6', looping, unowned({ annotations: hidden }), 'error', 'deleted', 'at each full sync'],
    ['7', { ...byLabel, prune: false }, unowned({ annotations: hidden }), 'warning', 'deleted', 'looks synced'],
    ['8', looping, unowned(), 'error', 'deleted', 'in a loop'],
    [
      '8, by the default before 3.0',
      { ...looping, trackingMethod: undefined, version: '2.14.0' },
      unowned(),
      'error',
      'deleted',
      'in a loop',
    ],
    [
      '8, by annotation before 2.4.9',
      { ...looping, trackingMethod: 'annotation', version: '2.4.8' },
      unowned(),
      'error',
      'deleted',
      'in a loop',
    ],
    ['8, for a merge', looping, unowned({}, { creationPolicy: 'Merge' }), 'error', 'deleted', 'lost for good'],
    ['9', { ...byLabel, prune: true }, unowned(), 'error', 'deleted', 'at each new sync'],
    ['10', { ...byLabel, prune: false }, unowned(), 'warning', 'drift', 'manual sync with prune'],
    ['12', { tool: 'flux', version: '0.14.1', prune: true }, owned, 'warning', 'deleted', 'may delete'],
    ['13', { tool: 'kubectl', prune: true }, owned, 'error', 'deleted', 'at each apply'],
    ['14', { tool: 'applyset', prune: true }, [owned, secret({ name: 'other' })], 'error', 'deleted', 'at each apply'],
    ['16', { tool: 'argocd', prune: true }, unowned(), 'warning', 'deleted', '`gitops.trackingMethod`'],
    ['16, for the sync policy', byLabel, unowned(), 'warning', 'deleted', '`gitops.prune`'],
    ['17', undefined, unowned(), 'notice', 'advice', '`gitops.tool`'],
  ])('says the outcome of row %s', async (_, gitops, resource, severity, effect, words) => {
    expect(await under(gitops, resource)).toMatchObject([
      { severity, effect, message: expect.stringContaining(words) },
    ]);
  });

  test('knows that a Secret which never refreshes is not made again', async () => {
    const once = unowned({}, {}, { refreshPolicy: 'CreatedOnce' });
    const [finding] = await under(looping, once, { 'external-secrets': '0.18.1' });
    expect(finding.message).toContain('it is lost for good, with');
  });
});

describe('a Secret that is also in Git', () => {
  const merging = unowned({}, { creationPolicy: 'Merge' });

  test('is harmless in the same Application under label tracking', async () => {
    expect(await under(looping, [merging, secret()])).toEqual([]);
  });

  test('is pruned when it belongs to another Application', async () => {
    const automated = { prune: true, selfHeal: true };
    const findings = await found({
      ...config({ gitops: { trackingMethod: 'label' } }),
      'argocd/apps.yaml': [application('one', { automated }), application('two', { automated })],
      'one/db.yaml': merging,
      'two/db.yaml': secret(),
    });
    expect(findings).toMatchObject([
      { severity: 'error', related: expect.arrayContaining([expect.objectContaining({ file: 'two/db.yaml' })]) },
    ]);
  });

  test('goes out of sync under annotation tracking', async () => {
    const findings = await under({ ...looping, trackingMethod: 'annotation' }, [merging, secret()]);
    expect(findings).toMatchObject([{ severity: 'warning', effect: 'drift' }]);
  });
});

describe('by release', () => {
  const tuenti = (release) => config({ gitops: looping, operators: { 'tuenti-secrets-manager': release } });

  test('the bump that starts the copying is new, in a file that did not change', async () => {
    const before = { ...tuenti('1.1.0'), 'app/db.yaml': secretDefinition() };
    expect(await found(before)).toEqual([]);
    expect(await found(before, tuenti('2.1.0'))).toMatchObject([
      { severity: 'error', status: 'new', file: 'app/db.yaml', fix: 'review' },
    ]);
  });

  test('an unknown release is a doubt', async () => {
    expect(severities(await under(looping, secretDefinition()))).toEqual(['warning']);
  });

  test.each([
    ['1.0.2', []],
    ['1.4.0', ['error']],
    ['1.4.1', []],
    [undefined, ['notice']],
  ])('1Password %s', async (release, expected) => {
    const item = manifest('onepassword.com/v1', 'OnePasswordItem', { spec: { itemPath: 'vaults/a/items/b' } });
    expect(severities(await under(looping, item, release && { 'onepassword-operator': release }))).toEqual(expected);
  });
});

describe('a label that is written out', () => {
  const applied = (files) =>
    found({
      ...config({ gitops: { trackingMethod: 'label' } }),
      'argocd/app.yaml': application('chart', { name: 'shop', automated: { prune: true } }),
      ...files,
    });
  const labelled = (value) => certificate({ secretTemplate: { labels: { 'app.kubernetes.io/instance': value } } });
  const templated = (labels) => `${String(contentOf(certificate()))}  secretTemplate:\n    labels:\n      ${labels}\n`;
  const helpers = (value) =>
    `{{- define "shop.labels" -}}\nteam: shop\n{{ include "shop.selector" . }}\n{{- end }}\n{{- define "shop.selector" -}}\napp.kubernetes.io/instance: ${value}\n{{- end }}\n`;

  test("counts when it is an Application's name", async () => {
    expect(await applied({ 'chart/tls.yaml': labelled('shop') })).toMatchObject([{ severity: 'error', fix: 'safe' }]);
    expect(await applied({ 'chart/tls.yaml': labelled('elsewhere') })).toEqual([]);
  });

  test("counts when it is the Helm release's name", async () => {
    const files = chart({ 'tls.yaml': templated('app.kubernetes.io/instance: {{ .Release.Name }}') });
    expect(severities(await applied(files))).toEqual(['error']);
  });

  test('counts when a helper of the chart sets it to that', async () => {
    const including = templated('{{- include "shop.labels" . | nindent 6 }}');
    expect(
      severities(await applied(chart({ 'tls.yaml': including, '_helpers.tpl': helpers('{{ .Release.Name }}') }))),
    ).toEqual(['error']);
    expect(await applied(chart({ 'tls.yaml': including, '_helpers.tpl': helpers('fixed') }))).toEqual([]);
  });

  test('does not count under another label key', async () => {
    expect(await under({ ...looping, instanceLabelKey: 'argocd.argoproj.io/instance' }, labelled('shop'))).toEqual([]);
  });
});

describe('the fix', () => {
  const fixed = (resource, ...options) =>
    fixedFile({ ...config({ gitops: looping }), 'db.yaml': resource }, 'db.yaml', ...options);

  test("carries the user's own labels and annotations over", async () => {
    const labels = { team: 'shop', 'app.kubernetes.io/instance': 'shop' };
    const annotations = { 'reloader.stakater.com/match': 'true' };
    const { spec } = await fixed(unowned({ labels, annotations }));
    expect(spec.target.template).toEqual({ metadata: { labels: { team: 'shop' }, annotations } });
  });

  test('adds empty metadata when there is none to carry', async () => {
    expect((await fixed(unowned())).spec.target.template).toEqual({ metadata: {} });
  });

  test('adds both guards where the copying cannot be stopped', async () => {
    const annotations = { 'argocd.argoproj.io/sync-options': 'Validate=false' };
    const { metadata } = await fixed(secretDefinition({ metadata: { annotations } }), { review: true });
    expect(metadata.annotations).toEqual({
      'argocd.argoproj.io/sync-options': 'Validate=false,Prune=false',
      ...hidden,
    });
  });

  test('needs review when it would regenerate a value', async () => {
    expect(await under(looping, unowned({}, {}, generated))).toMatchObject([{ fix: 'review' }]);
  });

  test("needs review when an overlay's labels would be lost", async () => {
    const overlay = kustomization(['db.yaml'], { commonLabels: { team: 'shop' } });
    const findings = await found({
      ...config({ gitops: looping }),
      'db.yaml': unowned(),
      'kustomization.yaml': overlay,
    });
    expect(findings).toMatchObject([{ fix: 'review' }]);
  });
});
