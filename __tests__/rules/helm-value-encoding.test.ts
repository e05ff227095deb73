import { chartWithSecret, deliveryCases, lookedUp, underArgo } from '../support/delivery';

const printing = (action, options, map = 'data') => chartWithSecret(`${map}:\n  password: {{ ${action} }}`, options);
const reused = (pipe, map) =>
  printing(
    map ? '$password' : '$password | b64enc',
    {
      preamble: `{{- $password := randAlphaNum 32 }}\n${lookedUp}\n{{- if $old }}{{ $password = index $old.data "password" ${pipe} }}{{ end }}`,
    },
    map,
  );
const given = (password, pipe = 'quote') => printing(`.Values.password | ${pipe}`, { values: { password } });

deliveryCases('helm-value-encoding', [
  ['a looked-up value encoded again', 'warning db.yaml', reused(''), { says: 'b64dec' }],
  ['decoded first', 'none', reused('| b64dec')],
  ['put under stringData', 'warning db.yaml', reused('', 'stringData')],
  ['Argo CD looks nothing up', 'none', { ...reused(''), ...underArgo() }],
  ['plain text under data', 'warning db.yaml', given('q7Zt4-Lm9'), { says: 'b64enc', hides: 'q7Zt4-Lm9' }],
  ['encoded by the chart', 'none', given('q7Zt4-Lm9', 'b64enc')],
  ['given encoded', 'none', given(btoa('shop'))],
  ['left to whoever installs it', 'notice db.yaml', given('')],
  [
    'a key from the values',
    'none',
    chartWithSecret('data:\n  {{ .Values.key }}: {{ b64enc "a" }}', { values: { key: 'tls.crt' } }),
  ],
  ['random text', 'warning db.yaml', printing('randAlphaNum 32')],
  ['random bytes come encoded', 'none', printing('randBytes 32')],
]);
