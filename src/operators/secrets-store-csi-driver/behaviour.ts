import { valueAt } from '../../manifests/value';
import type { Behaviour } from '../../rules/behaviour';
import { keysNamedBy } from '../../rules/secrets/describe';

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
