import { sealedSecret, sealedValue } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const data = sealedValue('old');
const old = (template) => sealedSecret({ data, template, encryptedData: undefined });

ruleCases('sealed-legacy-data', 'sealed-secrets', [
  ['both forms at 0.17.3', 'error fails', sealedSecret({ data }), { release: '0.17.3' }],
  ['both forms at 0.17.2', 'none', sealedSecret({ data }), { release: '0.17.2' }],
  ['the old form at 0.12.6', 'error fails', old(), { release: '0.12.6' }],
  ['the old form at 0.16.0', 'none', old(), { release: '0.16.0' }],
  ['the old form with a template', 'warning wrong', old({ type: 'Opaque' }), { release: '0.16.0' }],
]);
