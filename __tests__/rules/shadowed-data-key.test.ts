import { expect, test } from 'vitest';
import { secret } from '../support/manifests';
import { findingsOfRule, fixedFile, kustomization } from '../support/secrets';

const found = findingsOfRule('shadowed-data-key');
const stringData = { user: 'shop' };

test.each([
  ['different values', { user: 'YWRtaW4=' }, [{ severity: 'error', effect: 'wrong', fix: 'safe' }]],
  ['equal values', { user: 'c2hvcA==' }, [{ severity: 'warning' }]],
  ['different keys', { host: 'ZGI=' }, []],
])('%s', async (_, data, expected) => {
  expect(await found({ 'db.yaml': secret({ data, stringData }) })).toMatchObject(expected);
});

test('an overlay may set a key over its base', async () => {
  const files = {
    'db.yaml': secret({ data: { user: 'YWRtaW4=' } }),
    'patch.yaml': secret({ stringData }),
    'kustomization.yaml': kustomization(['db.yaml'], { patches: [{ path: 'patch.yaml' }] }),
  };
  expect(await found(files)).toEqual([]);
});

test.each([
  [{ user: 'YWRtaW4=', host: 'ZGI=' }, { host: 'ZGI=' }],
  [{ user: 'YWRtaW4=' }, undefined],
])('the fix drops the entry from %j', async (data, left) => {
  expect(await fixedFile({ 'db.yaml': secret({ data, stringData }) }, 'db.yaml')).toEqual(
    secret({ data: left, stringData }),
  );
});
