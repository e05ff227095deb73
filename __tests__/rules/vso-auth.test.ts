import { manifest } from '../support/manifests';
import { vaultSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const auth = (spec) =>
  manifest('secrets.hashicorp.com/v1beta1', 'VaultAuth', {
    name: 'main',
    namespace: 'vault',
    spec: { method: 'kubernetes', mount: 'kubernetes', kubernetes: { role: 'a', serviceAccount: 'a' }, ...spec },
  });
const user = vaultSecret({ vaultAuthRef: 'vault/main' });

ruleCases('vso-auth', 'vault-secrets-operator', [
  ['no role', 'error fails', auth({ kubernetes: { serviceAccount: 'a' } }), { release: '1.4.1' }],
  ['no method', 'error fails', auth({ method: undefined }), { release: '1.4.1' }],
  ['fields from a global', 'none', auth({ kubernetes: undefined, vaultAuthGlobalRef: { name: 'main' } })],
  ['no namespace is allowed', 'error fails', [auth({}), user]],
  ['another is allowed', 'error fails', [auth({ allowedNamespaces: ['other'] }), user]],
  ['it is allowed', 'none', [auth({ allowedNamespaces: ['shop'] }), user]],
  ['all are allowed', 'none', [auth({ allowedNamespaces: ['*'] }), user]],
  ['the VaultAuth is not in the repository', 'none', user],
]);
