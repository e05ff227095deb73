import { externalSecret } from '../support/manifests';
import { generating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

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
]);
