import { externalSecret } from '../support/manifests';
import { templated } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const extracting = { data: undefined, dataFrom: [{ extract: { key: 'prod/db' } }] };

ruleCases('eso-template-drops-keys', 'external-secrets', [
  ['an unused key', 'warning wrong', templated('db:5432'), { says: '"fix":"review"' }],
  ['an unused dataFrom', 'warning wrong', templated('db:5432', { spec: extracting })],
  ['a dataFrom that is read', 'none', templated('{{ .host }}', { spec: extracting })],
  ['a key that is read', 'none', templated('{{ index . "password" }}')],
  ['all keys at once', 'none', templated('{{ toJson . }}')],
  ['mergePolicy Merge', 'none', templated('db:5432', { template: { mergePolicy: 'Merge' } })],
  ['a template with only a type', 'none', templated('', { template: { data: undefined, type: 'Opaque' } })],
  [
    'a template in a ConfigMap',
    'none',
    templated('db:5432', { template: { templateFrom: [{ configMap: { name: 'a', items: [{ key: 'b' }] } }] } }),
  ],
  ['a misspelt key, which has its own finding', 'none', templated('{{ .pasword }}'), { also: ['eso-template-key'] }],
  [
    'a template that writes only labels',
    'warning wrong',
    externalSecret({
      spec: { target: { template: { templateFrom: [{ target: 'Labels', literal: 'a: {{ .password }}' }] } } },
    }),
    { says: 'only labels' },
  ],
]);
