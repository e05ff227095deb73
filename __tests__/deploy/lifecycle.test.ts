import { expect, test } from 'vitest';
import { isRecreated, pruning } from '../../src/deploy/lifecycle';
import { externalSecret } from '../support/manifests';
import { contentOf } from '../support/repository';
import { application, fluxKustomization, repoURL, snapshotOf } from './support';

const marked = (marks, part = 'annotations') => ({ 'apps/db.yaml': externalSecret({ metadata: { [part]: marks } }) });
const plain = marked({});
const flux = (spec) => ({ 'clusters/one/apps.yaml': fluxKustomization('apps', 'apps', spec) });
const argo = (...syncOptions) => ({
  'argo/apps.yaml': application(
    'apps',
    { repoURL, path: 'apps' },
    { syncPolicy: { automated: { prune: true }, syncOptions } },
  ),
});
const argoVersion = (version) => ({ '.secrets-preflight.yml': { gitops: { version } } });
const terraform = (argument) => ({
  'main.tf': `resource "kubectl_manifest" "db" {\n${argument}\nyaml_body = <<YAML\n${contentOf(externalSecret())}YAML\n}\n`,
});
const helmKeep = marked({ 'helm.sh/resource-policy': 'keep' });
const syncOption = (option) => marked({ 'argocd.argoproj.io/sync-options': option });
const resourceIn = async (parts) => (await snapshotOf(Object.assign({}, ...parts))).resources[0];

test.each([
  ['no tool', 'always', plain],
  ["Helm's policy with no tool", 'never', helmKeep],
  ["Helm's policy under Flux", 'always', helmKeep, flux()],
  ["Argo CD's option under Flux", 'always', syncOption('Prune=false'), flux()],
  ["Flux's label in capitals", 'never', marked({ 'kustomize.toolkit.fluxcd.io/prune': 'Disabled' }, 'labels'), flux()],
  ['Flux without prune', 'sometimes', plain, flux({ prune: false })],
  ['Prune=false on the Application', 'never', plain, argo('Prune=false'), argoVersion('3.4.0')],
  ['the same before 3.4', 'always', plain, argo('Prune=false'), argoVersion('3.3.0')],
  ["the object's own option over the Application's", 'sometimes', syncOption('Prune=confirm'), argo('Prune=false')],
  ['kubectl apply', 'sometimes', plain, { Makefile: 'up: ; kubectl apply -f apps' }],
  ['kubectl apply --prune', 'always', plain, { Makefile: 'up: ; kubectl apply -f apps --prune --all' }],
  ['apply_only', 'never', terraform('apply_only = true')],
  ['Terraform', 'always', terraform('')],
])('pruning with %s: %s', async (_, expected, ...parts) => expect(pruning(await resourceIn(parts))).toBe(expected));

test.each([
  ['Flux', false, plain, flux()],
  ['force on the Flux Kustomization', true, plain, flux({ force: true })],
  ["Flux's annotation in capitals", true, marked({ 'kustomize.toolkit.fluxcd.io/force': 'Enabled' }), flux()],
  ['Force=true on the Application', true, plain, argo('Force=true')],
  ['Force=true on the object', true, syncOption('Force=true,Replace=true'), argo()],
  ['a hook', true, marked({ 'helm.sh/hook': 'pre-upgrade' })],
  ['force_new', true, terraform('force_new = true')],
])('recreating with %s: %s', async (_, expected, ...parts) =>
  expect(isRecreated(await resourceIn(parts))).toBe(expected),
);

test('override_namespace moves the object', async () => {
  expect((await resourceIn([terraform('override_namespace = "billing"')])).namespace).toBe('billing');
});
