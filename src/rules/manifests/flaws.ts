import { cached } from '../../collections';
import { type Flaw, fileOf } from '../../manifests/document';
import { typeNamesIn } from '../../manifests/type-names';
import type { Snapshot } from '../../snapshot';
import type { SourceFile } from '../../tree/source-file';

const answers = new WeakMap<Snapshot, Map<SourceFile, boolean>>();

export const namesSecretKind = (file: SourceFile, snapshot: Snapshot): boolean =>
  cached(
    cached(answers, snapshot, () => new Map<SourceFile, boolean>()),
    file,
    () => snapshot.kinds.areNamedIn(typeNamesIn(file)),
  );

/** What the readers noted for a rule in the files that name a secret kind. Other files are not this check's business. */
export const flawsInSecretFiles = (rule: string, snapshot: Snapshot): Flaw[] =>
  snapshot.flawsFor(rule).filter(({ site }) => namesSecretKind(fileOf(site), snapshot));

/** A flaw has no resource to be known by, so its file and its words tell it from others. */
export const keyOf = ({ site, message }: Flaw): string => `${fileOf(site).path.replace(/.*\//, '')}\0${message}`;
