import { chartWithSecret, deliveryCases, lookedUp, underArgo } from '../support/delivery';

const printing = (action, options) => chartWithSecret(`data:\n  password: {{ ${action} }}`, options);
const kept = chartWithSecret(
  'data:\n{{- if $old }}\n  password: {{ $old.data.password }}\n{{- else }}\n  password: {{ randAlphaNum 32 | b64enc }}\n{{- end }}',
  { preamble: lookedUp },
);
const fallback = (values) => printing('.Values.password | default (randAlphaNum 32) | b64enc', { values });
const ignoreDifferences = [{ kind: 'Secret', jsonPointers: ['/data'] }];
const syncPolicy = { syncOptions: ['RespectIgnoreDifferences=true'] };

deliveryCases('helm-random-value', [
  ['drawn at every upgrade', 'warning db.yaml', printing('randAlphaNum 32 | b64enc')],
  ['through a variable', 'warning db.yaml', printing('$ca.Key | b64enc', { preamble: '{{- $ca := genCA "a" 1 }}' })],
  [
    'through a named template',
    'warning db.yaml',
    { ...printing('include "a" . | b64enc'), 'shop/templates/_a.tpl': '{{ define "a" }}{{ uuidv4 }}{{ end }}' },
  ],
  ['kept by lookup', 'none', kept],
  ['lookup under Argo CD', 'warning db.yaml', { ...kept, ...underArgo() }, { says: '`lookup` finds nothing' }],
  ['the chart moves to Argo CD', 'warning db.yaml', underArgo(), { before: kept }],
  ['Argo CD respects an ignored difference', 'none', { ...kept, ...underArgo({ ignoreDifferences, syncPolicy }) }],
  ['the values give none', 'warning db.yaml', fallback({ password: '' })],
  ['the values give one', 'none', fallback({ password: 'a' })],
  [
    'the Application gives one',
    'none',
    { ...fallback({}), ...underArgo({ source: { helm: { valuesObject: { password: 'a' } } } }) },
  ],
  [
    'only on install',
    'none',
    chartWithSecret('  annotations: {helm.sh/hook: pre-install}\ndata:\n  a: {{ randBytes 8 }}'),
  ],
  [
    'a template that includes itself',
    'none',
    {
      ...printing('include "a" .'),
      'shop/templates/_a.tpl': `{{ define "a" }}${'{{ include "a" . }}'.repeat(9)}{{ end }}`,
    },
  ],
]);
