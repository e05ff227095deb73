import { deliveryCases, encryptedSecret } from '../support/delivery';
import { secret } from '../support/manifests';

const stringData = { token: 'Hq8zLm2Vx91kkPq7' };
const config = { '.sops.yaml': { creation_rules: [{ path_regex: '\\.sops\\.ya?ml$', age: 'age1cluster' }] } };

deliveryCases('plaintext-secret', [
  ['a file that is to be encrypted', 'error db.sops.yaml', { ...config, 'db.sops.yaml': secret({ stringData }) }],
  [
    'a rule for everything',
    'warning db.yaml',
    { '.sops.yaml': { creation_rules: [{ age: 'age1cluster' }] }, 'db.yaml': secret({ stringData }) },
  ],
  ['a file that no rule matches', 'warning db.yaml', { ...config, 'db.yaml': secret({ stringData }) }],
  [
    'a value that sops passed over',
    'error db.yaml',
    { 'db.yaml': encryptedSecret({ stringData, sops: { encrypted_regex: '^data$' } }) },
  ],
]);
