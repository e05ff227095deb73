import { generating } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const labelling = (generator, spec) => [
  generating(generator, { spec, metadata: { labels: { team: 'shop' } } }),
  { before: generating(generator, { spec }) },
];

ruleCases('eso-generator-rerun', 'external-secrets', [
  ['a label beside a password', 'warning wrong', ...labelling({}, { refreshInterval: '8760h' })],
  ['an interval of zero', 'none', ...labelling({}, { refreshInterval: '0' })],
  ['an immutable target', 'none', ...labelling({}, { target: { immutable: true } })],
  ['a token', 'none', ...labelling({ kind: 'ECRAuthorizationToken' }, {})],
  ['only the API version', 'none', generating(), { before: generating({}, { version: 'v1beta1' }) }],
]);
