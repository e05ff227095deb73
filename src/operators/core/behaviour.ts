import type { Behaviour } from '../../secrets/behaviour';
import { isFilledInCluster } from '../../secrets/copies';
import { allKeys, bytesFrom, commonSecretFields, keysHeldAt, keysIn, ownName, unknownKeys } from '../../secrets/parts';
import { mappingAt, type Value, valueAt } from '../../manifests/value';

/** The bytes under each key, as base64: `stringData` laid over `data`. */
function storedData(secret: Value): Value {
  const encoded = (field: string, encoding: BufferEncoding) =>
    Object.entries(mappingAt(secret, field)).map(([key, value]) => [
      key,
      typeof value === 'string' ? Buffer.from(value, encoding).toString('base64') : (value ?? ''),
    ]);
  return Object.fromEntries([...encoded('data', 'base64'), ...encoded('stringData', 'utf8')]) as Value;
}

export const behaviour: Behaviour = {
  secretFields: { Secret: [['data'], ['stringData'], ...commonSecretFields] },
  clearFields: { Secret: [{ pattern: ['data', '*'], base64: true }, { pattern: ['stringData', '*'] }] },
  writes: {
    Secret: [
      {
        name: ownName,
        type: ['type'],
        metadata: ['metadata'],
        keys: (secret) =>
          allKeys(
            keysHeldAt(secret, ['data'], bytesFrom('base64')),
            keysHeldAt(secret, ['stringData'], bytesFrom('utf8')),
            ...(isFilledInCluster(valueAt(secret, 'metadata', 'annotations')) ? [unknownKeys] : []),
          ),
        lingeringKeys: (secret) => keysIn(valueAt(secret, 'stringData')).names,
        immutable: { field: ['immutable'], contentOf: storedData },
        conduct: { existing: 'merges', applied: true, deletedWithResource: true },
      },
    ],
  },
};
