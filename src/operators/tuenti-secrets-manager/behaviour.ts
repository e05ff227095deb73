import type { Behaviour } from '../../secrets/behaviour';
import { keysIn } from '../../secrets/parts';
import { valueAt } from '../../manifests/value';

export const behaviour: Behaviour = {
  writes: {
    SecretDefinition: [
      {
        name: ['spec', 'name'],
        type: ['spec', 'type'],
        keys: (definition) => keysIn(valueAt(definition, 'spec', 'keysMap')),
        conduct: {
          existing: 'replaces',
          recreates: true,
          copiesLabels: '>=2.0.0',
          copiesAnnotations: '>=2.0.0',
          skipsLastApplied: true,
          // Through a finalizer: there is no owner.
          deletedWithResource: true,
        },
      },
    ],
  },
};
