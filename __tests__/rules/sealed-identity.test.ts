import { sealedAnnotations, sealedSecret, sealedValue } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const before = sealedSecret();
const template = { metadata: { name: 'db', namespace: 'shop' } };
const scoped = (scope, rest) => sealedSecret({}, { metadata: sealedAnnotations(scope), ...rest });
const overlaid = (fields) => ({ 'db.yaml': before, 'kustomization.yaml': { resources: ['db.yaml'], ...fields } });

ruleCases('sealed-identity', 'sealed-secrets', [
  ['a rename', 'error fails', sealedSecret({}, { name: 'new' }), { before }],
  [
    'a rename with new ciphertext',
    'none',
    sealedSecret({ encryptedData: { password: sealedValue('b') } }, { name: 'new' }),
    { before },
  ],
  ['a move', 'error fails', sealedSecret({}, { namespace: 'new' }), { before }],
  ['a wider scope', 'error fails', scoped('cluster-wide'), { before }],
  ['a rename, namespace-wide', 'none', scoped('namespace-wide', { name: 'new' }), { before: scoped('namespace-wide') }],
  [
    'a move, namespace-wide',
    'error fails',
    scoped('namespace-wide', { namespace: 'new' }),
    { before: scoped('namespace-wide') },
  ],
  ['a move, cluster-wide', 'none', scoped('cluster-wide', { namespace: 'new' }), { before: scoped('cluster-wide') }],
  ['a renamed key', 'none', sealedSecret({ encryptedData: { new: sealedValue('a') } }), { before }],
  ['a moved file', 'none', { 'db.yaml': null, 'shop/db.yaml': before }, { before }],
  [
    'a rename back to what the template says',
    'none',
    sealedSecret({ template }),
    { before: sealedSecret({ template }, { name: 'new' }) },
  ],
  [
    'a copy, which alone is blamed',
    'error fails',
    { 'a.yaml': sealedSecret({}, { namespace: 'new' }) },
    { before, says: '"file":"a.yaml"' },
  ],
  [
    'a copy with no base',
    'error fails',
    { 'a.yaml': sealedSecret({ template }, { namespace: 'new' }), 'b.yaml': sealedSecret({ template }) },
    { says: '"file":"a.yaml"' },
  ],
  ['a new prefix', 'error fails', overlaid({ namePrefix: 'prod-' }), { before: overlaid({}) }],
  ['a prefix with no base', 'warning fails', overlaid({ namePrefix: 'prod-' })],
  ['an overlay that keeps the namespace', 'none', overlaid({ namespace: 'shop' }), { before: overlaid({}) }],
  [
    'two overlays',
    'error fails',
    {
      'base/db.yaml': before,
      'base/kustomization.yaml': { resources: ['db.yaml'] },
      'dev/kustomization.yaml': { resources: ['../base'], namespace: 'dev' },
      'prod/kustomization.yaml': { resources: ['../base'] },
    },
    { says: 'dev' },
  ],
  ['a template with another name', 'warning fails', sealedSecret({ template }, { name: 'new' })],
  ['a name set at deploy time', 'none', sealedSecret({}, { name: '${NAME}' }), { before }],
]);
