import type { Behaviour, Conduct } from '../../secrets/behaviour';
import { commonSecretFields, ownName } from '../../secrets/parts';
import { lacks, type Path } from '../../manifests/value';
import { isPinnedIn } from '../../rules/fields';
import { keysOf, specKeyOf } from './keys';

const templateFields: Path[] = ['spec', 'secretDescriptor'].flatMap((spec) => [
  [spec, 'template', 'data'],
  [spec, 'template', 'stringData'],
]);

const unowned: Conduct = { existing: 'replaces', recreates: true };
const owned: Conduct = { ...unowned, owned: true, deletedWithResource: true };

export const behaviour: Behaviour = {
  secretFields: { ExternalSecret: [...templateFields, ...commonSecretFields] },
  clearFields: { ExternalSecret: [{ pattern: ['spec', 'template', 'stringData', '*'], mixed: true }] },
  writes: {
    ExternalSecret: [
      {
        name: ownName,
        type: (body) =>
          lacks(body, specKeyOf(body), 'template', 'type')
            ? [specKeyOf(body), 'type']
            : [specKeyOf(body), 'template', 'type'],
        metadata: (body) => [specKeyOf(body), 'template', 'metadata'],
        keys: keysOf,
        conduct: (_, resource) => (isPinnedIn(resource, '<1.3.0') ? unowned : owned),
      },
    ],
  },
};
