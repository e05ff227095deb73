import { sealedSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const rendering = (text, key = 'url') => sealedSecret({ template: { data: { [key]: text } } });

const withData = (data, type) => sealedSecret({ template: { data, type } });

ruleCases('sealed-template', 'sealed-secrets', [
  ['env at 0.30.0', 'error fails', rendering('{{ env "HOME" }}'), { release: '0.30.0' }],
  ['env at 0.29.0', 'none', rendering('{{ env "HOME" }}'), { release: '0.29.0' }],
  ['Sprig at 0.26.3', 'error fails', rendering('{{ .password | quote }}'), { release: '0.26.3' }],
  ['Sprig with no pin', 'none', rendering('{{ .password | quote }}')],
  ['an absent key', 'error wrong', rendering('{{ .pasword }}')],
  ['an absent key with a default', 'none', rendering('{{ .user | default "app" }}')],
  ['a key in both at 0.37.0', 'error wrong', rendering('a:{{ .password }}', 'password'), { release: '0.37.0' }],
  ['a key in both at 0.36.6', 'none', rendering('a:{{ .password }}', 'password'), { release: '0.36.6' }],
  ['any template at 0.15.0', 'error wrong', rendering('{{ .password }}'), { release: '0.15.0' }],
  ['too few arguments', 'error fails', withData({ url: '{{ replace "a" .password }}' })],
  ['an absent key for a function that takes text', 'error fails', withData({ url: '{{ .user | upper }}' })],
  [
    'a sibling that is a template',
    'warning wrong',
    withData({ a: '{{ .password }}', b: '{{ .a }}' }),
    { release: '0.38.4' },
  ],
  [
    'a Docker config that is no JSON',
    'error fails',
    withData({ '.dockerconfigjson': '{"a": "{{ .password }}"' }, 'kubernetes.io/dockerconfigjson'),
  ],
  [
    'a template in a label',
    'warning fails',
    sealedSecret({ template: { metadata: { labels: { a: '{{ .password }}' } } } }),
  ],
]);
