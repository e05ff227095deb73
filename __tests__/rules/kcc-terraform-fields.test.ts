import { cloudSecret, cloudVersion, direct, rotating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const release = '1.155.1';

ruleCases('kcc-terraform-fields', 'config-connector', [
  ['no replication', 'error fails', cloudSecret({ replication: undefined }), { release }],
  [
    'no replication under the direct controller',
    'none',
    cloudSecret({ replication: undefined }, { annotations: direct }),
    { release },
  ],
  [
    'no replication where the CRD requires it',
    'none',
    cloudSecret({ replication: undefined }),
    { release: '1.120.1', also: ['missing-field'] },
  ],
  [
    'two kinds of replication',
    'error fails',
    cloudSecret({ replication: { auto: {}, userManaged: { replicas: [{ location: 'europe-west1' }] } } }),
    { release },
  ],
  ['auto alone', 'none', cloudSecret({ replication: { auto: {} } }), { release }],
  ['rotation without topics', 'error fails', cloudSecret({ ...rotating('3600s'), topics: undefined }), { release }],
  [
    'a period without a time',
    'error fails',
    cloudSecret({ ...rotating('3600s'), rotation: { rotationPeriod: '3600s' } }),
    { release },
  ],
  ['a whole rotation', 'none', cloudSecret(rotating('3600s')), { release }],
  ['a version without data', 'error fails', cloudVersion({ secretData: undefined }), { release }],
  ['a whole version', 'none', cloudVersion(), { release }],
  ['one rotation time and no period', 'none', cloudSecret(rotating(undefined))],
]);
