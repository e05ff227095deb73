import type { Behaviour } from '../../secrets/behaviour';
import { keysOf } from './keys';

export const behaviour: Behaviour = {
  writes: {
    SecretProviderClass: [
      {
        each: ['spec', 'secretObjects'],
        name: ['secretName'],
        type: ['type'],
        metadata: [],
        keys: keysOf,
        conduct: {
          existing: 'replaces',
          leavesExisting: '<1.6.0',
          // The owners are those of the pods that mount it, never the class, and they are added after a delay.
          owned: true,
          ownerComesLate: true,
          needsMount: true,
          recreates: true,
        },
      },
    ],
  },
  mountedBy: { field: ['csi', 'volumeAttributes', 'secretProviderClass'], kind: 'SecretProviderClass' },
};
