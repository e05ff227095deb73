import { externalSecret } from '../support/manifests';
import { ruleCases } from '../support/rule-cases';

const merging = (immutable) => externalSecret({ spec: { target: { creationPolicy: 'Merge', immutable } } });
const named = (length) => externalSecret({ name: 'a'.repeat(length) });

ruleCases('eso-target-unwritten', 'external-secrets', [
  ['an immutable merge', 'warning wrong', merging(true), { release: '0.19.1' }],
  ['an immutable merge before 0.19.1', 'none', merging(true), { release: '0.19.0' }],
  ['a merge', 'none', merging(false), { release: '0.19.1' }],
  ['a name of 93 characters', 'error fails', named(93), { release: '0.18.0' }],
  ['a name of 92', 'none', named(92), { release: '0.18.0' }],
  ['a long name from 0.18.1', 'none', named(93), { release: '0.18.1' }],
]);
