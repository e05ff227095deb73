import { externalSecret } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const rendering = (template) => externalSecret({ spec: { target: { template } } });
const literal = (text, target) => rendering({ templateFrom: [{ literal: text, target }] });
const docker = (text) => rendering({ type: 'kubernetes.io/dockerconfigjson', data: { '.dockerconfigjson': text } });
const label = (text) => rendering({ metadata: { labels: { a: text } } });

ruleCases('eso-template-output', 'external-secrets', [
  ['an env file as a literal', 'error fails', literal('A={{ .password }}'), { says: 'no YAML mapping' }],
  ['a nested literal', 'error fails', literal('db:\n  password: {{ .password }}')],
  ['a file in a literal', 'none', literal('db.yaml: |\n  db:\n    password: {{ .password }}')],
  ['a literal that a value lays out', 'none', literal('{{ .password | fromJson | toYaml }}')],
  ['a literal from a loop', 'none', literal('{{ range $k, $v := . }}{{ $k }}: {{ $v }}\n{{ end }}')],
  ['a label with a space from a literal', 'error fails', literal('team: the shop', 'Labels')],
  ['a brace short', 'error fails', docker('{"auths": {"a": {"auth": "{{ .password }}"}}')],
  ['JSON that is encoded again', 'error fails', docker('{{ .password | b64enc }}'), { says: 'b64enc' }],
  ['JSON', 'none', docker('{"auths": {"a": {"auth": {{ .password | quote }}}}}')],
  ['JSON from the store', 'none', docker('{{ .password }}')],
  ['a whole digest in a label', 'error fails', label('{{ sha256sum .password }}')],
  ['a short digest in a label', 'none', label('{{ sha256sum .password | trunc 63 }}')],
]);
