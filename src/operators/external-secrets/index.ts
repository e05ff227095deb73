import type { DescribedOperator } from '../operator';
import { behaviour } from './behaviour';
import { conversions } from './conversions';
import { distribution } from './distribution';
import { fetches } from './fetches';
import { rules } from './rules';
import { upgrade } from './upgrade';
import { upstream } from './upstream';
import { versionPins } from './version-pins';

export const externalSecrets: DescribedOperator = {
  id: 'external-secrets',
  title: 'External Secrets',
  kinds: {
    'external-secrets.io': [
      'ClusterExternalSecret',
      'ClusterPushSecret',
      'ClusterSecretStore',
      'ExternalSecret',
      'PushSecret',
      'SecretStore',
    ],
    'generators.external-secrets.io': [
      'ACRAccessToken',
      'BeyondtrustWorkloadCredentialsDynamicSecret',
      'CloudsmithAccessToken',
      'ClusterGenerator',
      'ECRAuthorizationToken',
      'Fake',
      'GCRAccessToken',
      'GeneratorState',
      'GithubAccessToken',
      'GitlabDeployToken',
      'Grafana',
      'MFA',
      'Password',
      'QuayAccessToken',
      'SSHKey',
      'STSSessionToken',
      'UUID',
      'VaultDynamicSecret',
      'Webhook',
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
