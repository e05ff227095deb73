import { cloudSecret, direct } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const labels = { team: 'shop' };

ruleCases('kcc-labels-dropped', 'config-connector', [
  [
    'a label that spec.labels lacks',
    'warning wrong',
    cloudSecret({ labels: { env: 'prod' } }, { labels }),
    { release: '1.155.1' },
  ],
  ['a label that it repeats', 'none', cloudSecret({ labels }, { labels }), { release: '1.155.1' }],
  ['direct at 1.132.0', 'warning wrong', cloudSecret({}, { labels, annotations: direct }), { release: '1.132.0' }],
  ['direct at 1.134.0', 'none', cloudSecret({}, { labels, annotations: direct }), { release: '1.134.0' }],
  ['Terraform at 1.132.0', 'none', cloudSecret({}, { labels }), { release: '1.132.0' }],
]);
