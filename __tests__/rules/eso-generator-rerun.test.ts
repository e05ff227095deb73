import { generating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const labelling = (generator, spec) => [
  generating(generator, { spec, metadata: { labels: { team: 'shop' } } }),
  { before: generating(generator, { spec }) },
];

const once = (target) => generating({}, { spec: { refreshPolicy: 'CreatedOnce', target } });
const frozen = labelling({}, { target: { immutable: true } });

ruleCases('eso-generator-rerun', 'external-secrets', [
  ['a label beside a password', 'warning wrong', ...labelling({}, { refreshInterval: '8760h' })],
  ['an interval of zero', 'none', ...labelling({}, { refreshInterval: '0' })],
  ['an immutable target', 'none', ...labelling({}, { target: { immutable: true } })],
  ['a token', 'none', ...labelling({ kind: 'ECRAuthorizationToken' }, {})],
  ['only the API version', 'warning wrong', generating(), { before: generating({}, { version: 'v1beta1' }) }],
  ['the default interval', 'notice wrong', generating(), { says: 'every hour' }],
  ['a stated interval', 'none', generating({}, { spec: { refreshInterval: '1h' } })],
  ['a new name for a Secret that is made once', 'warning wrong', once({ name: 'other' }), { before: once({}) }],
  ['its name, spelt out', 'none', once({ name: 'db' }), { before: once({}) }],
  [
    'an immutable target that the release tries to update',
    'warning fails',
    frozen[0],
    { ...frozen[1], release: '0.16.2' },
  ],
]);
