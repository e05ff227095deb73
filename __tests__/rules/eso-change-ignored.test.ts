import { fetching } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const edit = (spec, version, release) => [
  fetching({ key: 'new' }, { spec, version }),
  { before: fetching({}, { spec, version }), release },
];

ruleCases('eso-change-ignored', 'external-secrets', [
  ['an interval of zero', 'warning wrong', ...edit({ refreshInterval: '0s' })],
  ['CreatedOnce', 'warning wrong', ...edit({ refreshPolicy: 'CreatedOnce' })],
  ['OnChange', 'none', ...edit({ refreshInterval: '0', refreshPolicy: 'OnChange' })],
  ['zero before 0.11.0', 'none', ...edit({ refreshInterval: '0' }, 'v1beta1', '0.10.7')],
  ['the default interval', 'none', ...edit({})],
]);
