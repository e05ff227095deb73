import { deliveryCases, readerOfDb } from '../support/delivery';
import { secret } from '../support/manifests';

const read = (fields) => ({ 'db.yaml': secret(fields), 'web.yaml': readerOfDb('Deployment') });
const data = (text) => ({ data: { password: btoa(text) } });

deliveryCases('value-ends-in-newline', [
  ['encoded with echo', 'warning db.yaml', read(data('q7Zt4Lm9\n')), { hides: 'q7Zt4Lm9' }],
  ['a change adds it', 'warning db.yaml', read(data('a\n')), { before: read(data('a')) }],
  ['a block', 'warning db.yaml', read({ stringData: { password: 'a\n' } })],
  ['no newline', 'none', read(data('a'))],
  ['a file of several lines', 'none', read(data('a\nb\n'))],
  ['in no environment variable', 'none', { 'db.yaml': secret(data('a\n')) }],
]);
