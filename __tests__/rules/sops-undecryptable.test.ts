import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const holding = (value, sops) => sopsSecret({ stringData: { value } }, { sops });
const byRegex = (pattern) =>
  sopsSecret(
    { name: 'db', stringData: { a: encrypted('a') } },
    { sops: { encrypted_suffix: undefined, encrypted_regex: pattern } },
  );

ruleCases('sops-undecryptable', 'sops-secrets-operator', [
  ['all is encrypted', 'none', holding(encrypted('a'))],
  ['an empty value', 'none', holding('')],
  ['no sops block', 'error fails', { ...sopsSecret({ name: 'db', stringData: { host: 'db' } }), sops: undefined }],
  ['a plain value', 'error fails', holding('db.example.com')],
  ['a number', 'error fails', holding(encrypted('5432', 'int'))],
  ['a suffix that covers nothing', 'error wrong', holding(encrypted('a'), { encrypted_suffix: '_templates' })],
  ['a regex that covers the values', 'none', byRegex('^(data|stringData)$')],
  ['a regex that does not', 'error wrong', byRegex('^data$')],
  ['a regex that could run for long', 'none', byRegex('^(a+)+$')],
  [
    'an encrypted name, which the API server refuses',
    'none',
    sopsSecret({}, { name: encrypted('name') }),
    { also: ['invalid-metadata'] },
  ],
  ['an encrypted annotation', 'warning fails', sopsSecret({}, { metadata: { annotations: { a: encrypted('a') } } })],
]);
