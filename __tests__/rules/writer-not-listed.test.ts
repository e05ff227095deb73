import { expect, test } from 'vitest';
import { externalSecret, secret } from '../support/manifests';
import { findingsOfRule, kustomization, severities } from '../support/secrets';

const found = findingsOfRule('writer-not-listed');
const base = {
  'shop/kustomization.yaml': kustomization(['cache.yaml']),
  'shop/cache.yaml': externalSecret({ name: 'cache' }),
  'shop/old.yaml': externalSecret({ name: 'old' }),
};
const added = { 'shop/db.yaml': externalSecret() };

test.each([
  ['a new file', added, ['warning']],
  ['one that is listed', { ...added, 'shop/kustomization.yaml': kustomization(['cache.yaml', 'db.yaml']) }, []],
  [
    'one that is commented out',
    { ...added, 'shop/kustomization.yaml': 'resources:\n  - cache.yaml\n  # - db.yaml\n' },
    [],
  ],
  ['an example', { 'shop/db.example.yaml': externalSecret() }, []],
  ['a Secret to fill in by hand', { 'shop/db.yaml': secret({ stringData: { password: '' } }) }, []],
  ['an unlisted file that moves', { 'shop/old.yaml': null, 'shop/older.yaml': base['shop/old.yaml'] }, []],
])('%s', async (_, changes, expected) => {
  expect(severities(await found(base, changes))).toEqual(expected);
});
