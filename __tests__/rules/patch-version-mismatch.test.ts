import { expect, test } from 'vitest';
import { externalSecret, manifest } from '../support/manifests';
import { checkChange, checkFiles, contentOf, findingsFor } from '../support/repository';

const base = { 'base/kustomization.yaml': { resources: ['db.yaml'] }, 'base/db.yaml': externalSecret() };
const patch = '- op: replace\n  path: /spec/data/0/remoteRef/key\n  value: other\n';
const overlay = (...patches) => ({ 'prod/kustomization.yaml': { resources: ['../base'], patches } });
const selecting = (version, target = {}) => ({ patch, target: { kind: 'ExternalSecret', version, ...target } });
const found = async (files) => findingsFor(await checkFiles({ ...base, ...files }), 'patch-version-mismatch');

test('a target with another version is an error on its line', async () => {
  const files = overlay(selecting('v1beta1'));
  const line =
    contentOf(files['prod/kustomization.yaml'])
      .split('\n')
      .findIndex((each) => each.includes('v1beta1')) + 1;
  expect(await found(files)).toMatchObject([
    { severity: 'error', effect: 'wrong', file: 'prod/kustomization.yaml', line, related: [{ file: 'base/db.yaml' }] },
  ]);
});

test.each([
  ['the same version', [selecting('v1')]],
  ['no version', [selecting(undefined)]],
  ['a pattern for both', [selecting('v1.*')]],
  ['one entry for each version', [selecting('v1beta1'), selecting('v1')]],
  ['another group', [selecting('v1beta1', { group: 'example.com' })]],
  ['another name', [selecting('v1beta1', { name: 'cache' })]],
  [
    'a conversion that has already happened',
    [{ ...selecting('v1beta1'), patch: '- { op: replace, path: /apiVersion, value: external-secrets.io/v1 }' }],
  ],
])('%s is fine', async (_, patches) => {
  expect(await found(overlay(...patches))).toEqual([]);
});

test('a patch file with another version stops the build', async () => {
  const old = manifest('external-secrets.io/v1beta1', 'ExternalSecret', { spec: { refreshInterval: '1h' } });
  expect(await found({ ...overlay({ path: 'patch.yaml' }), 'prod/patch.yaml': old })).toMatchObject([
    { file: 'prod/patch.yaml', line: 1, effect: 'fails' },
  ]);
});

test('a target that still reaches others is a warning', async () => {
  const both = { 'base/db.yaml': [externalSecret(), externalSecret({ name: 'old', version: 'v1beta1' })] };
  expect(await found({ ...both, ...overlay(selecting('v1beta1')) })).toMatchObject([{ severity: 'warning' }]);
});

test('converting only the base is a new error in the untouched overlay', async () => {
  const before = { ...base, 'base/db.yaml': externalSecret({ version: 'v1beta1' }), ...overlay(selecting('v1beta1')) };
  const report = await checkChange(before, { 'base/db.yaml': externalSecret() });
  expect(findingsFor(report, 'patch-version-mismatch')).toMatchObject([{ status: 'new' }]);
});
