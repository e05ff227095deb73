import type { Behaviour } from '../../rules/behaviour';
import { ownName } from '../../rules/secrets/describe';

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
