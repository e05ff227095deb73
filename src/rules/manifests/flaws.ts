import { fileOf, type Flaw } from '../../manifests/document';
import { typeNamesIn } from '../../manifests/type-names';
import type { Snapshot } from '../../secrets/snapshot';
import { perFile, type SourceFile } from '../../tree/source-file';

export const namesSecretKind = (file: SourceFile, { kinds }: Snapshot): boolean => kinds.areNamedIn(typeNamesIn(file));

/** What the readers noted for a rule in the files that name a secret kind. Other files are not this check's business. */
export const flawsInSecretFiles = (rule: string, snapshot: Snapshot): Flaw[] =>
  snapshot.flawsFor(rule).filter(({ site }) => namesSecretKind(fileOf(site), snapshot));

const firstNameIn = perFile<string>(({ text }) => /\bname"?: *"?([\w.-]+)/.exec(text)?.[1] ?? '');

/** A flaw has no resource to be known by when its file moves, so the first name in the file stands in for one. */
export const keyOf = ({ site, message }: Flaw): string => `${firstNameIn(fileOf(site))}\0${message}`;
