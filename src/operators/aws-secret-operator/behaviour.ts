import type { Behaviour } from '../../behaviour/behaviour';
import { ownName } from '../../behaviour/parts';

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
