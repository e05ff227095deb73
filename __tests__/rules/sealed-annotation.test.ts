import { sealedAnnotations, sealedSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const skip = 'skip-set-owner-references';
const annotated = (own, inTemplate) =>
  sealedSecret({ template: { metadata: sealedAnnotations(...inTemplate) } }, { metadata: sealedAnnotations(...own) });

ruleCases('sealed-annotation', 'sealed-secrets', [
  ['a scope only in the template', 'warning fails', annotated([], ['cluster-wide'])],
  ['a scope in both', 'none', annotated(['cluster-wide'], ['cluster-wide'])],
  [
    'a scope in another case',
    'warning fails',
    sealedSecret({}, { metadata: { annotations: { 'sealedsecrets.bitnami.com/cluster-wide': 'True' } } }),
  ],
  ['no owner, asked of the SealedSecret', 'warning wrong', annotated([skip], [])],
  ['no owner, and not managed', 'warning wrong', annotated([], [skip])],
  ['no owner, and managed', 'none', annotated([], [skip, 'managed'])],
  ['managed on the SealedSecret', 'warning wrong', annotated(['managed'], [])],
]);
