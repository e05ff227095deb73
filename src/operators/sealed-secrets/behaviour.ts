import type { Behaviour, Conduct, Keys } from '../../secrets/behaviour';
import { allKeys, commonSecretFields, keysIn, lastApplied, ownName, unknownKeys } from '../../secrets/parts';
import { lacks, textAt, type Value, valueAt } from '../../manifests/value';
import { annotationNamed, templateAnnotations } from './binding';

const asks = (sealed: Value, annotation: string): boolean =>
  textAt(sealed, ...templateAnnotations, annotationNamed(annotation)) === 'true';

const owning: Conduct = {
  existing: 'refuses',
  invitedBy: { [annotationNamed('patch')]: 'merges', [annotationNamed('managed')]: 'replaces' },
  owned: true,
  recreates: '>=0.19.0',
  deletedWithResource: true,
};
const unowned: Conduct = { ...owning, owned: '<0.22.0', deletedWithResource: '<0.22.0' };

const keysOf = (sealed: Value): Keys =>
  lacks(sealed, 'spec', 'data')
    ? allKeys(keysIn(valueAt(sealed, 'spec', 'encryptedData')), keysIn(valueAt(sealed, 'spec', 'template', 'data')))
    : unknownKeys;

export const behaviour: Behaviour = {
  secretFields: {
    SealedSecret: [
      ['spec', 'encryptedData'],
      ['spec', 'data'],
      ['spec', 'template', 'data'],
      ['spec', 'template', 'stringData'],
      [...templateAnnotations, lastApplied],
      ...commonSecretFields,
    ],
  },
  clearFields: { SealedSecret: [{ pattern: ['spec', 'template', 'data', '*'], mixed: true }] },
  writes: {
    SealedSecret: [
      {
        name: ownName,
        type: ['spec', 'template', 'type'],
        metadata: ['spec', 'template', 'metadata'],
        keys: keysOf,
        lingeringKeys: (sealed) => (asks(sealed, 'patch') ? keysOf(sealed).names : []),
        immutable: {
          field: ['spec', 'template', 'immutable'],
          contentOf: (sealed) => [
            valueAt(sealed, 'spec', 'encryptedData') ?? null,
            valueAt(sealed, 'spec', 'template', 'data') ?? null,
          ],
        },
        conduct: (sealed) => (asks(sealed, 'skip-set-owner-references') ? unowned : owning),
      },
    ],
  },
};
