import type { Behaviour, Conduct } from '../../secrets/behaviour';
import { isSwitchedOn, ownName } from '../../secrets/parts';
import { type Path, textAt, type Value, valueAt } from '../../manifests/value';
import { type Keys, keysFrom } from '../../secrets/keys';

const autoRestart: Path = ['metadata', 'annotations', 'operator.1password.io/auto-restart'];
const itemPath: Path = ['spec', 'itemPath'];

const keysOf = (item: Value): Keys =>
  keysFrom([
    {
      name: undefined,
      from: [{ type: 'store', path: itemPath, service: '1Password', key: valueAt(item, ...itemPath), takes: 'whole' }],
    },
  ]);

const standard: Conduct = {
  existing: 'replaces',
  // 1.4.0 sets an owner and loses it at the first update.
  owned: '>=1.4.1',
  recreates: true,
  copiesLabels: '>=1.1.0',
  copiesAnnotations: '>=1.1.0 <1.4.1',
  deletedWithResource: true,
};
const withAnnotations: Conduct = { ...standard, copiesAnnotations: '>=1.1.0 <1.4.1 || >=1.10.0' };

export const behaviour: Behaviour = {
  writes: {
    OnePasswordItem: [
      {
        name: ownName,
        type: ['type'],
        keys: keysOf,
        // Only the polling for new versions of an item restarts anything. The Deployment's own word wins.
        restarts: (workload, { body }, after) =>
          after === 'rotation' &&
          workload.kind === 'Deployment' &&
          (textAt(workload.value, ...autoRestart) ?? textAt(body, ...autoRestart))?.toLowerCase() === 'true',
        conduct: (_, item) => (isSwitchedOn(item.installation, '--enable-annotations') ? withAnnotations : standard),
      },
    ],
  },
};
