import type { Behaviour } from '../../secrets/behaviour';
import { mappingAt, lacks, type Value } from '../../manifests/value';
import { type Keys, keysFrom, type Origin, wholeEntries } from '../../secrets/keys';
import { ownName } from '../../secrets/parts';
import type { Writer } from '../../secrets/writer';
import { followsCurrent, referenceIn, sources } from './sources';

function keysOf(body: Value, writer: Writer): Keys {
  // On equal keys `stringDataFrom` wins.
  const used = sources.toReversed().filter((source) => !lacks(body, ...referenceIn(source)));
  const entries = used.flatMap((source) => {
    const path = referenceIn(source);
    const { secretId: key, versionId: version } = mappingAt(body, ...path);
    // Later releases pass over a source that pins no version.
    if (!version && writer.resource.runs(followsCurrent) === 'never') return [];
    const origin: Origin = {
      type: 'store',
      path,
      service: 'AWS Secrets Manager',
      key,
      version,
      takes: 'whole',
      detail: source,
    };
    return wholeEntries(origin, writer.listedFor(origin));
  });
  // The operator adds `AWSVersionId`, and puts text that is not JSON under `data`.
  return keysFrom(entries, false);
}

export const behaviour: Behaviour = {
  writes: {
    AWSSecret: [
      {
        name: ownName,
        type: ['spec', 'type'],
        metadata: ['spec', 'metadata'],
        keys: keysOf,
        conduct: { existing: 'replaces', owned: true, recreates: true, deletedWithResource: true },
      },
    ],
  },
};
