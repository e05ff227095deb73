import { awsSecret, awsSource, csi, mounted, versionId } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const from = (fields) => awsSecret({ stringDataFrom: awsSource(fields) });
const unpinned = from({ versionId: undefined });
const pinnedAt = (release) => ({
  'db.yaml': unpinned,
  '.secrets-preflight.yml': { operators: { 'aws-secret-operator': release } },
});

ruleCases('missing-version-id', 'aws-secret-operator', [
  ['no versionId, release unknown', 'error wrong', unpinned, { says: 'describe-secret --secret-id prod/db ' }],
  ['no versionId at 0.3.4', 'error wrong', unpinned, { release: '0.3.4' }],
  ['no versionId at 0.3.3', 'none', unpinned, { release: '0.3.3' }],
  ['a bump across 0.3.4', 'error wrong', pinnedAt('0.3.4'), { before: pinnedAt('0.3.3') }],
  ['an empty versionId', 'error wrong', from({ versionId: '' })],
  ['a null versionId', 'error wrong', from({ versionId: null })],
  ['no secretId', 'error wrong', from({ secretId: undefined })],
  ['no secretId at 0.3.3', 'warning fails', from({ secretId: undefined }), { release: '0.3.3' }],
  ['an empty spec', 'error wrong', awsSecret({})],
  [
    'a misspelt versionId',
    'error wrong',
    from({ versionId: undefined, versionID: versionId }),
    { says: '"fix":"review"', also: ['unknown-field'] },
  ],
  [
    'one of two sources incomplete',
    'error wrong',
    awsSecret({ stringDataFrom: awsSource(), dataFrom: awsSource({ versionId: '' }) }),
    { says: 'left out' },
  ],
  ['a type that needs keys', 'error fails', awsSecret({ ...unpinned.spec, type: 'kubernetes.io/tls' })],
  ['a name that a shell would expand', 'error wrong', from({ versionId: '', secretId: 'a b;c' }), { says: "'a b;c'" }],
  [
    'a base that no overlay uses yet',
    'warning wrong',
    { 'base/db.yaml': unpinned, 'base/kustomization.yaml': { resources: ['db.yaml'] } },
  ],
  ['both ids', 'none', from({})],
  ['dataFrom alone', 'none', awsSecret({ dataFrom: awsSource() })],
  ['a variable', 'none', from({ versionId: '${VERSION_ID}' })],
  [
    'an overlay that supplies the id',
    'none',
    {
      'base/db.yaml': unpinned,
      'base/kustomization.yaml': { resources: ['db.yaml'] },
      'prod/version.yaml': from({ secretId: undefined }),
      'prod/kustomization.yaml': { resources: ['../base'], patches: [{ path: 'version.yaml' }] },
    },
  ],
]);

ruleCases('missing-version-id', 'secrets-store-csi-driver', [
  [
    'GCP without a version',
    'error fails',
    csi.gcp([mounted.gcp('')]),
    { says: 'gcloud secrets versions list db --project shop' },
  ],
  ['GCP with an empty version', 'error fails', csi.gcp([mounted.gcp('/versions/')])],
  ['GCP with latest', 'none', csi.gcp([mounted.gcp('/versions/latest')])],
  ['AWS without a version', 'none', csi.aws([mounted.aws()])],
  ['Vault without a version', 'none', csi.vault([mounted.vault()])],
]);
