import { expect, test } from 'vitest';
import { selects } from '../../src/operators/external-secrets/selectors';
import { snapshotOf } from '../deploy/support';
import { secret } from '../support/manifests';
import { kustomization } from '../support/secrets';

test.each([
  ['tier=web', ['web']],
  ['tier==web', ['web']],
  ['tier!=web', ['db', 'bare']],
  ['tier in (web, cache)', ['web']],
  ['tier notin (web, cache)', ['db', 'bare']],
  ['tier', ['web', 'db']],
  ['!tier', ['bare']],
  ['tier,tier!=web', ['db']],
])('a patch with the label selector %s reaches %j', async (labelSelector, expected) => {
  const labelled = ['web', 'db'].map((tier) => secret({ name: tier, metadata: { labels: { tier } } }));
  const patch = JSON.stringify([{ op: 'add', path: '/immutable', value: true }]);
  const { resources } = await snapshotOf({
    'kustomization.yaml': kustomization(['all.yaml'], { patches: [{ target: { labelSelector }, patch }] }),
    'all.yaml': [...labelled, secret({ name: 'bare' })],
  });
  expect(resources.filter(({ value }) => value.immutable).map(({ name }) => name)).toEqual(expected);
});

test.each([
  ['kubernetes.io/metadata.name', 'In', 'shop', true],
  ['kubernetes.io/metadata.name', 'In', 'blog', false],
  ['kubernetes.io/metadata.name', 'NotIn', 'shop', false],
  ['kubernetes.io/metadata.name', 'NotIn', 'blog', true],
  ['team', 'NotIn', 'shop', undefined],
])('whether %s %s (%s) selects the namespace shop is %s', (key, operator, value, expected) => {
  expect(selects({ matchExpressions: [{ key, operator, values: [value] }] }, 'shop')).toBe(expected);
});
