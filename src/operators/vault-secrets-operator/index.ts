import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';
import { versionPins } from './version-pins';

export const vaultSecretsOperator: DescribedOperator = {
  id: 'vault-secrets-operator',
  title: 'Vault Secrets Operator',
  kinds: {
    'secrets.hashicorp.com': [
      'CSISecrets',
      'HCPAuth',
      'HCPVaultSecretsApp',
      'SecretTransformation',
      'VaultAuth',
      'VaultAuthGlobal',
      'VaultConnection',
      'VaultDynamicSecret',
      'VaultPKISecret',
      'VaultStaticSecret',
    ],
  },
  upstream,
  distribution,
  behaviour,
  fetches,
  rules,
  versionPins,
  conversions,
  upgrade,
};
