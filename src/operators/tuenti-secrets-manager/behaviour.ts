import type { Behaviour } from '../../secrets/behaviour';
import { keysIn } from '../../secrets/parts';
import { mappingAt, type Value, valueAt } from '../../manifests/value';
import { besideDefaults, type Keys } from '../../secrets/keys';

const keysOf = (definition: Value): Keys =>
  keysIn(valueAt(definition, 'spec', 'keysMap'), (entry, name) => {
    const { path: key, key: property, encoding } = mappingAt(entry);
    const detail = besideDefaults({ encoding }, { encoding: 'text' });
    return {
      from: [{ type: 'store', path: ['spec', 'keysMap', name], service: 'secrets-manager', key, property, detail }],
    };
  });

export const behaviour: Behaviour = {
  writes: {
    SecretDefinition: [
      {
        name: ['spec', 'name'],
        type: ['spec', 'type'],
        keys: keysOf,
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
