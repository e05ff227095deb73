import type { Behaviour } from '../../secrets/behaviour';
import { keysNamedBy } from '../../secrets/parts';
import { valueAt } from '../../manifests/value';

export const behaviour: Behaviour = {
  writes: {
    SecretProviderClass: [
      {
        each: ['spec', 'secretObjects'],
        name: ['secretName'],
        type: ['type'],
        metadata: [],
        keys: (secretObject) => keysNamedBy(valueAt(secretObject, 'data'), 'key'),
        conduct: {
          existing: 'replaces',
          leavesExisting: '<1.6.0',
          // The owners are those of the pods that mount it, never the class, and they are added after a delay.
          owned: true,
          ownerComesLate: true,
          needsMount: true,
          recreates: true,
          retypes: true,
        },
      },
    ],
  },
  mountedBy: { field: ['csi', 'volumeAttributes', 'secretProviderClass'], kind: 'SecretProviderClass' },
};
