import { sealedSecret } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const carrying = (applied) =>
  sealedSecret({
    template: {
      metadata: { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied) } },
    },
  });

ruleCases('sealed-last-applied', 'sealed-secrets', [
  ['a Secret with values', 'error exposed', carrying({ kind: 'Secret', data: { password: 'aHVudGVyMg==' } })],
  ['a Secret with none', 'none', carrying({ kind: 'Secret', data: {} })],
  ['a SealedSecret', 'none', carrying({ kind: 'SealedSecret', spec: { template: { data: { a: 'b' } } } })],
]);
