import {
  awsSecret,
  awsSource,
  csi,
  fetching,
  legacyExternalSecret,
  mounted,
  providers,
  store,
  versionId,
} from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('version-pin-invalid', 'external-secrets', [
  [
    'a bare UUID for AWS',
    'error fails',
    [store(providers.aws), fetching({ version: versionId })],
    { says: '"fix":"review"' },
  ],
  ['a bare UUID for an unseen store', 'warning fails', fetching({ version: versionId })],
  ['a UUID with its prefix', 'none', [store(providers.aws), fetching({ version: `uuid/${versionId}` })]],
  ['a staging label', 'none', [store(providers.aws), fetching({ version: 'AWSPREVIOUS' })]],
  [
    'the prefix before 0.5.4',
    'error fails',
    [store(providers.aws, { version: 'v1beta1' }), fetching({ version: `uuid/${versionId}` }, { version: 'v1beta1' })],
    { release: '0.5.3' },
  ],
  [
    'the prefix for Parameter Store',
    'error fails',
    [store(providers.parameterStore), fetching({ version: `uuid/${versionId}` })],
  ],
  ['1Password', 'error fails', [store(providers.onePassword), fetching({ version: '1' })]],
  ['a word for Vault', 'error fails', [store(providers.vault()), fetching({ version: 'latest' })]],
  ['no version', 'none', [store(providers.onePassword), fetching({})]],
]);

ruleCases('version-pin-invalid', 'secrets-store-csi-driver', [
  ['a stage as the id', 'error fails', csi.aws([mounted.aws({ objectVersion: 'AWSCURRENT' })])],
  ['an id as the stage', 'error fails', csi.aws([mounted.aws({ objectVersionLabel: versionId })])],
  ['a stage as the stage', 'none', csi.aws([mounted.aws({ objectVersionLabel: 'AWSCURRENT' })])],
]);

ruleCases('version-pin-invalid', 'kubernetes-external-secrets', [
  ['an id as the stage', 'error fails', legacyExternalSecret('secretsManager', { versionStage: versionId })],
  ['a stage as the stage', 'none', legacyExternalSecret('secretsManager', { versionStage: 'AWSPREVIOUS' })],
]);

const pinnedTo = (version) => awsSecret({ stringDataFrom: awsSource({ versionId: version }) });

ruleCases('version-pin-invalid', 'aws-secret-operator', [
  ['a staging label as the id', 'error fails', pinnedTo('AWSCURRENT'), { says: 'describe-secret' }],
  ['a placeholder', 'warning fails', pinnedTo('REPLACE_ME')],
  ['an id that the caller chose', 'none', pinnedTo('EXAMPLE1-90ab-cdef-fedc-ba987SECRET1')],
]);
