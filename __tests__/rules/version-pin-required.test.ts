import {
  csi,
  fetching,
  legacyExternalSecret,
  mounted,
  providers,
  store,
  vaultSecret,
} from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const withPolicy = (...manifests) => ({
  'db.yaml': manifests,
  '.secrets-preflight.yml': { rules: { 'version-pin-required': 'error' } },
});

ruleCases('version-pin-required', 'external-secrets', [
  ['the policy is off', 'none', fetching({})],
  ['no version', 'error advice', withPolicy(fetching({}))],
  ['a label that moves', 'error advice', withPolicy(fetching({ version: 'AWSCURRENT' }))],
  ['a version', 'none', withPolicy(fetching({ version: '3' }))],
  ['a provider that cannot pin', 'none', withPolicy(store(providers.onePassword), fetching({}))],
  ['CSI for Azure', 'error advice', withPolicy(csi.azure([mounted.azure()]))],
  ['CSI for GCP at latest', 'error advice', withPolicy(csi.gcp([mounted.gcp('/versions/latest')]))],
  ['CSI for Vault', 'none', withPolicy(csi.vault([mounted.vault()]))],
  ['a kv-v2 secret', 'error advice', withPolicy(vaultSecret())],
  ['a pinned kv-v2 secret', 'none', withPolicy(vaultSecret({ version: 2 }))],
  ['kubernetes-external-secrets', 'error advice', withPolicy(legacyExternalSecret('secretsManager'))],
]);
