import { externalSecret, helmRelease, manifest } from '../support/manifests';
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
  ['a function for dicts on the data', 'error fails', templated('{{ get . "password" }}'), { says: 'index' }],
  ['a field of a fetched value', 'error fails', templated('{{ .password.user }}'), { says: 'fromJson' }],
  ['a wrong call in a branch', 'warning fails', templated('{{ if .password }}{{ trim }}{{ end }}')],
  [
    'htpasswd with two arguments from 2.0.1',
    'error fails',
    templated('{{ htpasswd "a" .password }}'),
    { release: '2.0.1' },
  ],
  ['htpasswd with two arguments before', 'none', templated('{{ htpasswd "a" .password }}'), { release: '2.0.0' }],
  ['htpasswd with three before', 'error fails', templated('{{ htpasswd "a" .password "sha" }}'), { release: '2.0.0' }],
  ['htpasswd with three and no pin', 'none', templated('{{ htpasswd "a" .password "sha" }}')],
  ['sha512sum in the fork of Sprig', 'error fails', templated('{{ sha512sum .password }}'), { release: '1.1.0' }],
  [
    'a function that a newer release may have',
    'warning fails',
    templated('{{ hexenc .password }}'),
    { release: '9.0.0' },
  ],
  [
    'a template that is never run',
    'none',
    externalSecret({ spec: { target: { creationPolicy: 'None', template: { data: { a: '{{' } } } } }),
  ],
  [
    'in a PushSecret',
    'error fails',
    manifest('external-secrets.io/v1alpha1', 'PushSecret', {
      spec: {
        secretStoreRefs: [{ name: 'vault' }],
        selector: { secret: { name: 'db' } },
        template: { data: { a: '{{ .a }' } },
      },
    }),
  ],
]);
