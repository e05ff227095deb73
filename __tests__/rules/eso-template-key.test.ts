import { externalSecret, manifest } from '../support/manifests';
import { clusterWide, generating, templated } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const old = { version: 'v1beta1' };

const fromUuid = (url) => generating({ kind: 'UUID' }, { spec: { target: { template: { data: { url } } } } });
const prefixed = (text) =>
  templated(text, {
    spec: { dataFrom: [{ extract: { key: 'a' }, rewrite: [{ regexp: { source: '(.*)', target: 'shop_$1' } }] }] },
  });
const stored = (data, namespace = 'shop') => [
  manifest('v1', 'ConfigMap', { name: 'templates', namespace, data }),
  externalSecret({
    spec: {
      target: { template: { templateFrom: [{ configMap: { name: 'templates', items: [{ key: 'app.ini' }] } }] } },
    },
  }),
];

function apart(text) {
  const [configMap, resource] = stored({ 'app.ini': text });
  return { 'templates.yaml': configMap, 'db.yaml': resource };
}

ruleCases('eso-template-key', 'external-secrets', [
  ['a misspelt key', 'error fails', templated('{{ .pasword }}'), { says: 'Did you mean' }],
  ['in a ClusterExternalSecret', 'error fails', clusterWide(templated('{{ .user }}'))],
  ['before 0.9.19', 'error wrong', templated('{{ .user }}', old), { release: '0.9.18', says: '<no value>' }],
  ['with a default', 'error fails', templated('{{ .user | default "app" }}')],
  ['with a default before 0.9.19', 'none', templated('{{ .user | default "app" }}', old), { release: '0.9.18' }],
  ['in a branch', 'warning fails', templated('{{ if .password }}{{ .user }}{{ end }}')],
  ['behind a test with index', 'none', templated('{{ if index . "user" }}{{ .user }}{{ end }}')],
  ['through index', 'none', templated('{{ index . "user" }}')],
  ['with dataFrom', 'none', templated('{{ .user }}', { spec: { dataFrom: [{ extract: { key: 'a' } }] } })],
  [
    'a field of something else',
    'none',
    templated('{{ with .password | fromJson }}{{ .user }}{{ end }}{{ (fromJson .password).host }}'),
  ],
  [
    'a key with a dot',
    'error fails',
    templated('{{ .tls.crt }}', { spec: { data: [{ secretKey: 'tls.crt', remoteRef: { key: 'a' } }] } }),
    { says: 'index' },
  ],
  [
    'in a label',
    'error fails',
    templated('{{ .password }}', { template: { metadata: { labels: { user: '{{ .user }}' } } } }),
  ],
  ['a fetched key', 'none', templated('{{ .password }}')],
  ['a dollar that is bound anew', 'none', templated('{{ $ := dict "x" .password }}{{ $.x }}')],
  ['a key that the generator does not give', 'error fails', fromUuid('{{ .password }}')],
  ['the key of the generator', 'none', fromUuid('{{ .uuid }}')],
  ['a prefix that the rewrite cannot give', 'error fails', prefixed('{{ .billing_user }}')],
  ['the prefix of the rewrite', 'none', prefixed('{{ .shop_user }}')],
  ['in a ConfigMap', 'error fails', stored({ 'app.ini': '{{ .user }}' }), { says: 'in the ConfigMap' }],
  ['an edit to the ConfigMap alone', 'error fails', apart('{{ .user }}'), { before: apart('{{ .password }}') }],
  ['a fetched key in a ConfigMap', 'none', stored({ 'app.ini': '{{ .password }}' })],
  ['a key that the ConfigMap lacks', 'error fails', stored({ other: 'a' })],
  ['a ConfigMap of another namespace', 'none', stored({ other: 'a' }, 'billing')],
]);
