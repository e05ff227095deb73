import type { Behaviour, Conduct } from '../../secrets/behaviour';
import { type Keys, keysFrom, type Origin, templatesOver } from '../../secrets/keys';
import type { Writer } from '../../secrets/writer';
import { allKeys, commonSecretFields, keysIn, lastApplied, ownName } from '../../secrets/parts';
import { lacks, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import { annotationNamed, templateAnnotations } from './binding';

const encryptedData: Path = ['spec', 'encryptedData'];
const templateData: Path = ['spec', 'template', 'data'];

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

const sealedAt = (path: Path, detail: Value | undefined): Origin[] => [
  // kubeseal's output may be wrapped.
  { type: 'encrypted', path, detail: typeof detail === 'string' ? detail.replace(/\s/g, '') : detail },
];

function keysOf(sealed: Value, { resource }: Writer): Keys {
  if (!lacks(sealed, 'spec', 'data'))
    return keysFrom([{ name: undefined, from: sealedAt(['spec', 'data'], valueAt(sealed, 'spec', 'data')) }]);
  const decrypted = keysIn(valueAt(sealed, ...encryptedData), (value, key) => ({
    from: sealedAt([...encryptedData, key], value),
  }));
  const render = templatesOver(decrypted.entries ?? []);
  const templated = keysIn(valueAt(sealed, ...templateData), (text, key) => render(key, text, [...templateData, key]));
  // For a key in both, the template won until 0.37.0 (`Unseal` in sealedsecret_expansion.go).
  return resource.runs('>=0.37.0') === 'always' ? allKeys(templated, decrypted) : allKeys(decrypted, templated);
}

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
        lingeringKeys: (sealed) =>
          asks(sealed, 'patch')
            ? [encryptedData, templateData].flatMap((path) => keysIn(valueAt(sealed, ...path)).names)
            : [],
        immutable: { field: ['spec', 'template', 'immutable'] },
        conduct: (sealed) => (asks(sealed, 'skip-set-owner-references') ? unowned : owning),
      },
    ],
  },
};
