import { encrypted, sopsSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const holding = (value, version) => sopsSecret({ data: { password: encrypted(value) } }, { version });

ruleCases('sops-data-not-base64', 'sops-secrets-operator', [
  ['a length that base64 cannot have', 'warning fails', holding('hunter2')],
  ['a length that it can', 'none', holding('aHVudGVyMg==')],
  ['stringData', 'none', sopsSecret({ stringData: { password: encrypted('hunter2') } })],
  [
    'plain text',
    'error fails',
    sopsSecret(
      { name: 'db', data: { host: 'db.example.com' } },
      { sops: { encrypted_suffix: undefined, encrypted_regex: '^stringData$' } },
    ),
  ],
  ['only the API version changes', 'error wrong', holding('abcd'), { before: holding('abcd', 'v1alpha2') }],
  ['the values change with it', 'none', holding('YWJjZA=='), { before: holding('abcd', 'v1alpha2') }],
]);
