import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('sops-duplicate-key', 'sops-secrets-operator', [
  [
    'one key in both',
    'warning wrong',
    sopsSecret({ data: { a: encrypted('YQ==') }, stringData: { a: encrypted('b') } }),
  ],
  ['different keys', 'none', sopsSecret({ data: { a: encrypted('YQ==') }, stringData: { b: encrypted('b') } })],
]);
