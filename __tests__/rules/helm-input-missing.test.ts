import { chartWithSecret, deliveryCases } from '../support/delivery';

const printing = (action, options) => chartWithSecret(`stringData:\n  a: {{ ${action} }}`, options);
const helper = '{{ define "shop.name" }}shop{{ end }}';
const helpers = { 'shop/templates/_helpers.tpl': helper };
const metadata = { dependencies: [{ name: 'common', repository: 'https://charts.example' }] };

deliveryCases('helm-input-missing', [
  ['a defined template', 'none', { ...printing('include "shop.name" .'), ...helpers }],
  ['a misspelt one', 'error db.yaml', { ...printing('template "shop.nmae" .'), ...helpers }, { says: 'shop.name' }],
  [
    'its file is deleted',
    'error db.yaml',
    { 'shop/templates/_helpers.tpl': null },
    { before: { ...printing('include "shop.name" .'), ...helpers } },
  ],
  [
    'a subchart defines it',
    'none',
    {
      ...printing('include "shop.name" .'),
      'shop/charts/a/Chart.yaml': { name: 'a' },
      'shop/charts/a/templates/_a.tpl': helper,
    },
  ],
  ['a dependency may define it', 'none', printing('include "common.name" .', { metadata })],
  [
    'copied from the next chart',
    'warning db.yaml',
    { ...printing('include "cart.name" .', { metadata }), ...helpers, 'cart/Chart.yaml': { name: 'cart' } },
  ],
  ['in a branch that is off', 'none', printing('if .Values.a }}{{ include "b" . }}{{ end')],
  ['a file of the chart', 'none', { ...printing('.Files.Get "a.txt"'), 'shop/a.txt': 'a' }],
  ['a missing file', 'warning db.yaml', printing('.Files.Get "a.txt"')],
  ['a file outside the chart', 'warning db.yaml', { ...printing('$.Files.Get "../a.txt"'), 'a.txt': 'a' }],
]);
