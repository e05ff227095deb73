import { deliveryCases } from '../support/delivery';
import { secretHead } from '../support/terraform';

const db = (text) => ({ 'db.yaml': `${secretHead}stringData:\n  password: ${text}\n` });

deliveryCases('value-read-as-yaml', [
  ...['#', '!', '&'].map((sign) => [
    `it starts with ${sign}`,
    'warning db.yaml',
    db(`${sign}q7Zt4Lm9`),
    { hides: 'q7Zt4Lm9' },
  ]),
  ['a comment', 'none', db('# set by the installer')],
  ['a comment after an empty value', 'none', db('"" #installer')],
  ["one of YAML's own tags", 'none', db('!!str ""')],
]);
