import { sealedSecret, sealedValue } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const holding = (password) => sealedSecret({ encryptedData: { password } });

ruleCases('sealed-ciphertext', 'sealed-secrets', [
  ['plain text', 'error fails', holding('not sealed!')],
  ['plain base64', 'error fails', holding('aHVudGVyMg==')],
  ['a value cut short', 'error fails', holding(sealedValue('a').slice(0, 200))],
  ['an empty value', 'error fails', holding('')],
  ['a whole value', 'none', holding(sealedValue('a'))],
  ['a value over several lines', 'none', holding(sealedValue('a').replace(/.{76}/g, '$&\n'))],
  ['a placeholder', 'warning fails', holding('<sealed password>')],
  ['a token that a script replaces', 'none', holding('<SEALED_PASSWORD>')],
  ['two bad values', 'error fails', sealedSecret({ encryptedData: { a: '<A>', b: 'b' } }), { says: 'encryptedData.b' }],
  ['a variable', 'none', holding('${SEALED}')],
]);
