import { secret } from '../support/manifests';
import { vaultSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const into = (fields) => vaultSecret({ destination: { name: 'db', ...fields } });

ruleCases('vso-destination', 'vault-secrets-operator', [
  ['create left out', 'warning fails', into({})],
  ['create left out, with the Secret in Git', 'none', [secret(), into({})]],
  ['create stated false', 'none', into({ create: false })],
  ['labels that are never set', 'warning wrong', into({ create: false, labels: { a: 'b' } })],
  ['create', 'none', into({ create: true, labels: { a: 'b' } })],
]);
