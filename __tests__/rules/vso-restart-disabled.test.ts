import { vaultSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const rolloutRestartTargets = [{ kind: 'Deployment', name: 'shop' }];

ruleCases('vso-restart-disabled', 'vault-secrets-operator', [
  ['no HMAC, with targets', 'warning wrong', vaultSecret({ hmacSecretData: false, rolloutRestartTargets })],
  ['targets alone', 'none', vaultSecret({ rolloutRestartTargets })],
  ['no HMAC alone', 'none', vaultSecret({ hmacSecretData: false })],
]);
