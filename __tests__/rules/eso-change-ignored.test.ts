import { fetching } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const edit = (spec, version, release) => [
  fetching({ key: 'new' }, { spec, version }),
  { before: fetching({}, { spec, version }), release },
];

const once = (target) => ({ spec: { refreshPolicy: 'CreatedOnce', target } });
const retarget = (before, after) => [fetching({}, once(after)), { before: fetching({}, once(before)) }];

ruleCases('eso-change-ignored', 'external-secrets', [
  ['an interval of zero', 'warning wrong', ...edit({ refreshInterval: '0s' })],
  ['CreatedOnce', 'warning wrong', ...edit({ refreshPolicy: 'CreatedOnce' })],
  ['OnChange', 'none', ...edit({ refreshInterval: '0', refreshPolicy: 'OnChange' })],
  ['zero before 0.11.0', 'none', ...edit({ refreshInterval: '0' }, 'v1beta1', '0.10.7')],
  ['the default interval', 'none', ...edit({})],
  ['an immutable target', 'warning wrong', ...edit({ target: { immutable: true } }, 'v1', '2.9.0')],
  [
    'an immutable target that the release tries to update',
    'none',
    ...edit({ target: { immutable: true } }, 'v1', '0.17.0'),
  ],
  ['a default, spelt out', 'none', fetching({ decodingStrategy: 'None' }, once()), { before: fetching({}, once()) }],
  ['a new type', 'warning wrong', ...retarget({}, { template: { type: 'kubernetes.io/basic-auth' } })],
  ['a move to Orphan', 'warning wrong', ...retarget({}, { creationPolicy: 'Orphan' })],
  ['a new name', 'none', ...retarget({}, { name: 'other' })],
  [
    'a new name for an orphan',
    'warning wrong',
    ...retarget({ creationPolicy: 'Orphan' }, { creationPolicy: 'Orphan', name: 'other' }),
  ],
  [
    'a label that is meant for the Secret',
    'warning wrong',
    fetching({}, { ...once(), metadata: { labels: { 'cnpg.io/reload': 'true' } } }),
    { before: fetching({}, once()) },
  ],
]);
