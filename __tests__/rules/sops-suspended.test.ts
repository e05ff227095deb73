import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const holding = (value, suspend) => sopsSecret({ stringData: { a: encrypted(value) } }, { spec: { suspend } });

ruleCases('sops-suspended', 'sops-secrets-operator', [
  ['an edit while suspended', 'warning wrong', holding('b', true), { before: holding('a', true) }],
  ['an edit that resumes', 'none', holding('b', false), { before: holding('a', true) }],
  ['suspending alone', 'notice wrong', holding('a', true), { before: holding('a', false) }],
]);
