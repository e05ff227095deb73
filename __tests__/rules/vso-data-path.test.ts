import { vaultSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('vso-data-path', 'vault-secrets-operator', [
  ['data first', 'warning fails', vaultSecret({ path: 'data/db' })],
  ['the whole API path', 'warning fails', vaultSecret({ path: 'secret/data/db' })],
  ['a folder that starts alike', 'none', vaultSecret({ path: 'database/db' })],
  ['kv-v1', 'none', vaultSecret({ type: 'kv-v1', path: 'data/db' })],
]);
