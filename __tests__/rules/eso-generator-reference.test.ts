import { externalSecret } from '../support/manifests';
import { generating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const uuid = (name) => ({ sourceRef: { generatorRef: { kind: 'UUID', name } } });
const twoUuids = (rewrite) => generating({}, { spec: { dataFrom: [uuid('a'), { ...uuid('b'), rewrite }] } });

ruleCases('eso-generator-reference', 'external-secrets', [
  ['the wrong group', 'error fails', generating({ apiVersion: 'external-secrets.io/v1alpha1' })],
  ['the wrong version', 'error fails', generating({ apiVersion: 'generators.external-secrets.io/v1' })],
  ['the right one', 'none', generating({ apiVersion: 'generators.external-secrets.io/v1alpha1' })],
  ['the default', 'none', generating()],
  [
    'under data',
    'error fails',
    externalSecret({
      spec: {
        data: [
          { secretKey: 'a', remoteRef: { key: 'a' }, sourceRef: { generatorRef: { kind: 'Password', name: 'db' } } },
        ],
      },
    }),
  ],
  [
    'another version of the group before 0.11.0',
    'none',
    generating({ apiVersion: 'generators.external-secrets.io/v1' }, { version: 'v1beta1' }),
    { release: '0.10.7' },
  ],
  ['two generators with one key', 'warning wrong', twoUuids()],
  ['two generators with a key each', 'none', twoUuids([{ regexp: { source: 'uuid', target: 'other' } }])],
]);
