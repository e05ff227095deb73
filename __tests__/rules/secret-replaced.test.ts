import { expect, test } from 'vitest';
import { externalSecret, manifest, secret } from '../support/manifests';
import { consumerOf, findingsOfRule, generated, sealedSecret } from '../support/secrets';

const found = findingsOfRule('secret-replaced');
const legacy = manifest('kubernetes-client.io/v1', 'ExternalSecret', {
  spec: { data: [{ key: 'db', name: 'password' }] },
});
const renamed = (spec) => externalSecret({ name: 'database', spec: { target: { name: 'db' }, ...spec } });
const invited = secret({ metadata: { annotations: { 'sealedsecrets.bitnami.com/managed': 'true' } } });

test.each([
  ['an operator that refuses the old Secret', secret(), sealedSecret(), [{ severity: 'warning', effect: 'fails' }]],
  ['an owner that has to go first', legacy, externalSecret(), [{ severity: 'warning', effect: 'deleted' }]],
  [
    'a generated value',
    externalSecret({ spec: generated }),
    renamed(generated),
    [{ severity: 'warning', effect: 'deleted' }],
  ],
  ['a rename that keeps the target', externalSecret(), renamed(), [{ severity: 'warning', effect: 'deleted' }]],
  ['a short gap', secret(), externalSecret(), [{ severity: 'notice' }]],
  ['a Secret that invites the operator', invited, sealedSecret(), [{ severity: 'notice' }]],
  [
    'a Secret that outlives its resource',
    externalSecret({ spec: { target: { creationPolicy: 'Orphan' } } }),
    renamed(),
    [],
  ],
  ['a namespace that is spelt out', externalSecret({ namespace: null }), externalSecret(), []],
])('%s', async (_, before, after, expected) => {
  expect(await found({ 'db.yaml': before, 'web.yaml': consumerOf('db') }, { 'db.yaml': after })).toMatchObject(
    expected,
  );
});

test('a gap in a Secret that nothing uses is not worth a word', async () => {
  expect(await found({ 'db.yaml': externalSecret() }, { 'db.yaml': renamed() })).toEqual([]);
});
