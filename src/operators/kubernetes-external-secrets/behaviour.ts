import type { Behaviour, Conduct, Keys } from '../../secrets/behaviour';
import { allKeys, commonSecretFields, keysIn, keysNamedBy, ownName, unknownKeys } from '../../secrets/parts';
import { lacks, listAt, type Path, type Value, valueAt } from '../../manifests/value';
import { isBlank, isPinnedIn } from '../../rules/fields';

/** `secretDescriptor` is the old name of `spec`. */
const specKeyOf = (body: Value): string => (lacks(body, 'secretDescriptor') ? 'spec' : 'secretDescriptor');

function keysOf(body: Value): Keys {
  const spec = valueAt(body, specKeyOf(body));
  const fetchesMore =
    !isBlank(valueAt(spec, 'dataFrom')) ||
    !isBlank(valueAt(spec, 'dataFromWithOptions')) ||
    listAt(spec, 'data').some((entry) => !lacks(entry, 'path'));
  return allKeys(
    keysNamedBy(valueAt(spec, 'data') ?? valueAt(spec, 'properties'), 'name'),
    keysIn(valueAt(spec, 'template', 'data')),
    keysIn(valueAt(spec, 'template', 'stringData')),
    ...(fetchesMore ? [unknownKeys] : []),
  );
}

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
