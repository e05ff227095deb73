import type { Behaviour } from '../../secrets/behaviour';
import { ownName } from '../../secrets/parts';

export const behaviour: Behaviour = {
  writes: {
    AWSSecret: [
      {
        name: ownName,
        type: ['spec', 'type'],
        metadata: ['spec', 'metadata'],
        conduct: { existing: 'replaces', owned: true, recreates: true, deletedWithResource: true },
      },
    ],
  },
};
