import { manifest } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const generator = (kind, spec) => [
  manifest('generators.external-secrets.io/v1alpha1', kind, { spec }),
  { release: '2.9.0' },
];
const password = (spec) => generator('Password', spec);

ruleCases('eso-generator-spec', 'external-secrets', [
  ['a quarter of 44 is too many digits', 'error fails', ...password({ length: 44 })],
  ['a quarter of 43 is not', 'none', ...password({ length: 43 })],
  ['with repeats', 'none', ...password({ length: 44, allowRepeat: true })],
  ['too few symbols to choose from', 'error fails', ...password({ length: 16, symbolCharacters: '-_' })],
  ['too few small letters', 'error fails', ...password({ length: 27, digits: 0, symbols: 0, noUpper: true })],
  ['more digits than characters', 'error fails', ...password({ length: 8, digits: 7, allowRepeat: true })],
  ['a key twice', 'error fails', ...password({ length: 16, secretKeys: ['a', 'a'] })],
  [
    'in a ClusterGenerator',
    'error fails',
    ...generator('ClusterGenerator', { kind: 'Password', generator: { passwordSpec: { length: 44 } } }),
  ],
  [
    'a spec of another kind',
    'error fails',
    ...generator('ClusterGenerator', { kind: 'UUID', generator: { passwordSpec: { length: 16 } } }),
  ],
  ['a spec of its kind', 'none', ...generator('ClusterGenerator', { kind: 'UUID', generator: { uuidSpec: {} } })],
]);
