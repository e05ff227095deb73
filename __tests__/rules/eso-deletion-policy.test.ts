import { fetching } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const under = (deletionPolicy, remoteRef) => fetching(remoteRef, { spec: { target: { deletionPolicy } } });

ruleCases('eso-deletion-policy', 'external-secrets', [
  ['a new key under Delete', 'warning deleted', under('Delete', { key: 'new' }), { before: under('Delete') }],
  ['a version under Merge', 'warning deleted', under('Merge', { version: '2' }), { before: under('Merge') }],
  ['a new key under Retain', 'none', under('Retain', { key: 'new' }), { before: under('Retain') }],
  ['a default written out', 'none', under('Delete', { decodingStrategy: 'None' }), { before: under('Delete') }],
  ['the policy alone', 'none', under('Delete')],
]);
