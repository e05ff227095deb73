import { cloudSecret, direct, directContext, rotating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const release = '1.155.1';
const labels = { team: 'shop' };

ruleCases('kcc-controller-switch', 'config-connector', [
  ['spec.labels is added', 'warning advice', cloudSecret({ labels }), { release, before: cloudSecret() }],
  [
    'an override is added',
    'warning advice',
    { 'context.yaml': directContext('SecretManagerSecret') },
    { release, before: cloudSecret() },
  ],
  [
    'back, with rotation',
    'warning advice',
    cloudSecret(rotating('3600s')),
    { release, before: cloudSecret(rotating('3600s'), { annotations: direct }) },
  ],
  ['back, without', 'notice advice', cloudSecret(), { release, before: cloudSecret({ labels }) }],
  [
    'direct on both sides',
    'none',
    cloudSecret({ labels }, { annotations: direct }),
    { release, before: cloudSecret({}, { annotations: direct }) },
  ],
  [
    'an annotation that asks for Terraform in vain',
    'warning advice',
    cloudSecret({ labels }, { annotations: { 'alpha.cnrm.cloud.google.com/reconciler': 'tf' } }),
    { release },
  ],
]);
