import { sealedAnnotations, sealedSecret, sealedValue } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

function removal(annotation) {
  const template = { metadata: sealedAnnotations(annotation) };
  const encryptedData = { password: sealedValue('a'), token: sealedValue('b') };
  return [sealedSecret({ template }), { before: sealedSecret({ template, encryptedData }) }];
}

ruleCases('sealed-patch-leftover', 'sealed-secrets', [
  ['with patch', 'warning wrong', ...removal('patch')],
  ['without', 'none', ...removal('managed')],
]);
