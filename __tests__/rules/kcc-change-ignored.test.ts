import { cloudSecret, cloudVersion, direct, rotating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const release = '1.155.1';
const optedIn = { annotations: direct };

ruleCases('kcc-change-ignored', 'config-connector', [
  [
    'rotationPeriod under Terraform',
    'error fails',
    cloudSecret(rotating('7200s')),
    { release, before: cloudSecret(rotating('3600s')) },
  ],
  [
    'rotationPeriod under direct',
    'notice fails',
    cloudSecret(rotating('7200s'), optedIn),
    { release, before: cloudSecret(rotating('3600s'), optedIn) },
  ],
  [
    'ttl under direct',
    'error wrong',
    cloudSecret({ ttl: '2s' }, optedIn),
    { release, before: cloudSecret({ ttl: '1s' }, optedIn) },
  ],
  [
    'secretData',
    'error fails',
    cloudVersion({ secretData: { valueFrom: { secretKeyRef: { name: 'db', key: 'new' } } } }),
    { release, before: cloudVersion() },
  ],
  ['another field', 'none', cloudVersion({ enabled: false }), { release, before: cloudVersion() }],
]);
