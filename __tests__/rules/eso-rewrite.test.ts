import { externalSecret } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const rewriting = (rewrite, source = { extract: { key: 'db' } }) =>
  externalSecret({ spec: { dataFrom: [{ ...source, rewrite }] } });
const regexp = (source, target) => ({ regexp: { source, target } });
const transform = (template) => rewriting([{ transform: { template } }]);
const all = { find: { name: { regexp: '.*' } } };

ruleCases('eso-rewrite', 'external-secrets', [
  ['a look-behind', 'error fails', rewriting([regexp('(?<=a)b', 'c')])],
  ['a group that runs into text', 'error wrong', rewriting([regexp('(.*)', 'db_$1_value')]), { says: 'braces' }],
  ['a group in braces', 'none', rewriting([regexp('(.*)', 'db_${1}_value')])],
  ['a group that is not there', 'warning wrong', rewriting([regexp('db_(.*)', '$2')])],
  ['a missing group for the whole key', 'error wrong', rewriting([regexp('(.*)', 'db_$2')])],
  ['a named group', 'none', rewriting([regexp('(?P<key>.*)', 'db_$key')])],
  ['a slash in every key', 'error fails', rewriting([regexp('(.*)', 'db/$1')])],
  ['a slash in some keys', 'warning fails', rewriting([regexp('_', '/')])],
  ['a slash that the next step takes out', 'none', rewriting([regexp('(.*)', 'db/$1'), regexp('/', '_')])],
  ['one key for all that is found', 'warning wrong', rewriting([regexp('.*', 'db')], all)],
  ['one key for all fields', 'warning wrong', rewriting([regexp('.*', 'db')])],
  ['one key for one secret', 'none', rewriting([regexp('.*', 'db')], { find: { name: { regexp: '^db$' } } })],
  ['a transform that does not parse', 'error fails', transform('{{ .value }')],
  ['a transform of another key', 'error fails', transform('{{ .key | upper }}'), { says: '.value' }],
  ['a transform', 'none', transform('DB_{{ .value | upper }}')],
  ['JSON with no key', 'error fails', rewriting([{ merge: { strategy: 'JSON' } }], all), { release: '2.9.0' }],
  ['JSON with a key', 'none', rewriting([{ merge: { strategy: 'JSON', into: 'all' } }], all), { release: '2.9.0' }],
]);
