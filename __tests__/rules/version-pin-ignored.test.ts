import {
  clusterWide,
  csi,
  fetching,
  legacyExternalSecret,
  mounted,
  providers,
  store,
  vaultSecret,
  versionId,
} from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const oldParameter = [
  store(providers.parameterStore, { version: 'v1beta1' }),
  fetching({ version: '3' }, { version: 'v1beta1' }),
];

ruleCases('version-pin-ignored', 'external-secrets', [
  ['Doppler', 'error wrong', [store(providers.doppler('eso')), fetching({ version: '3' })]],
  [
    'a ClusterExternalSecret',
    'error wrong',
    [store(providers.doppler('eso')), clusterWide(fetching({ version: '3' }))],
  ],
  ['a v1 key-value engine', 'error wrong', [store(providers.vault({ version: 'v1' })), fetching({ version: '3' })]],
  ['a v2 key-value engine', 'none', [store(providers.vault()), fetching({ version: '3' })]],
  ['a store that is not in the repository', 'none', fetching({ version: '3' })],
  ['Parameter Store at 0.8.5', 'error wrong', oldParameter, { release: '0.8.5' }],
  ['Parameter Store at 0.9.0', 'none', oldParameter, { release: '0.9.0' }],
]);

ruleCases('version-pin-ignored', 'secrets-store-csi-driver', [
  ['AWS with versionId', 'error wrong', csi.aws([mounted.aws({ versionId })])],
  ['AWS with objectVersion in another case', 'none', csi.aws([mounted.aws({ objectversion: versionId })])],
  ['Azure with objectVersion in another case', 'error wrong', csi.azure([mounted.azure({ objectversion: 'abc' })])],
  ['Azure with objectVersion', 'none', csi.azure([mounted.azure({ objectVersion: 'abc' })])],
  ['Vault with objectVersion', 'error wrong', csi.vault([mounted.vault({ objectVersion: '2' })])],
  ['Vault with an empty objectVersion', 'none', csi.vault([mounted.vault({ objectVersion: '' })])],
]);

ruleCases('version-pin-ignored', 'kubernetes-external-secrets', [
  ['version for Secrets Manager', 'error wrong', legacyExternalSecret('secretsManager', { version: '3' })],
  ['version for GCP', 'none', legacyExternalSecret('gcpSecretsManager', { version: '3' })],
  ['versionId for Secrets Manager', 'none', legacyExternalSecret('secretsManager', { versionId })],
  [
    'versionId before 5.0.0',
    'error wrong',
    legacyExternalSecret('secretsManager', { versionId }),
    { release: '3.1.0' },
  ],
  [
    'a stage beside an id',
    'warning wrong',
    legacyExternalSecret('secretsManager', { versionId, versionStage: 'AWSPREVIOUS' }),
  ],
]);

ruleCases('version-pin-ignored', 'vault-secrets-operator', [
  ['kv-v1', 'error wrong', vaultSecret({ type: 'kv-v1', version: 3 })],
  ['kv-v2', 'none', vaultSecret({ version: 3 })],
]);
