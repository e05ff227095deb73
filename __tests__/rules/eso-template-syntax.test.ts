import { helmRelease } from '../support/manifests';
import { templated } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

ruleCases('eso-template-syntax', 'external-secrets', [
  ['a v1 function under v2', 'error fails', templated('{{ .password | base64decode }}'), { says: 'b64dec' }],
  [
    'a v1 function under v1',
    'none',
    templated('{{ .password | base64decode }}', { version: 'v1alpha1' }),
    { release: '0.15.1' },
  ],
  [
    'Sprig under v1',
    'error fails',
    templated('{{ .password | b64dec }}', { version: 'v1alpha1' }),
    { release: '0.15.1' },
  ],
  ['Sprig under v2', 'none', templated('{{- .password | b64dec | quote -}}')],
  ['env', 'error fails', templated('{{ env "HOME" }}{{ .password }}')],
  ['getHostByName at 2.3.0', 'error fails', templated('{{ getHostByName .password }}'), { release: '2.3.0' }],
  ['getHostByName at 2.2.0', 'none', templated('{{ getHostByName .password }}'), { release: '2.2.0' }],
  ['a function newer than the pin', 'error fails', templated('{{ certSANs .password }}'), { release: '2.1.0' }],
  ['a new function with no pin', 'none', templated('{{ certSANs .password }}')],
  ['a misspelt function', 'error fails', templated('{{ .password | b64end }}'), { says: 'b64enc' }],
  ['a word for another tool', 'warning fails', templated('{{ database_host }}')],
  ['a dash in a key', 'error fails', templated('{{ .db-password }}'), { says: 'index' }],
  ['an open action', 'error fails', templated('{{ .password }')],
  ['an open block', 'error fails', templated('{{ if .password }}a')],
  ['a function name in a string', 'none', templated('{{ printf "base64decode }} %s" .password }}')],
  [
    'other delimiters',
    'none',
    [
      helmRelease('external-secrets', '2.9.0', { extraArgs: { 'template-left-delimiter': '<<' } }),
      templated('{{ a b }'),
    ],
  ],
]);
