import { clusterWide, templated } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const old = { version: 'v1beta1' };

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
]);
