import type { SecretKinds } from '../catalog/secret-kinds';
import type { Config } from '../deploy/config';
import type { Overlays } from '../manifests/kustomize/overlays';
import type { Sources } from '../manifests/sources';
import { typeNamesIn } from '../manifests/type-names';
import type { NotChecked } from '../tree/not-checked';
import { directoriesAbove } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';

/** The files that could not be read, or only in part. */
export function unreadIn(
  sources: Sources,
  parsed: readonly SourceFile[],
  kinds: SecretKinds,
  { rules }: Config & { readonly rules?: Readonly<Record<string, string>> },
): NotChecked[] {
  const entries: NotChecked[] = [];
  for (const { path, unreadable } of sources.scanned) if (unreadable) entries.push({ file: path, reason: unreadable });
  for (const file of parsed) {
    const { notChecked, flaws } = sources.read(file);
    for (const reason of notChecked) entries.push({ file: file.path, reason });
    if (!flaws.some(({ rule }) => rule === 'invalid-yaml')) continue;
    if (!kinds.areNamedIn(typeNamesIn(file)))
      entries.push({ file: file.path, reason: 'it is not valid YAML, and names no secret kind' });
    else if (rules?.['invalid-yaml'] === 'off') entries.push({ file: file.path, reason: 'it is not valid YAML' });
  }
  return entries;
}

/** The links behind which secret resources are judged only where they really are, and not at the link's place too. */
export function unfollowedLinks(sources: Sources, overlays: Overlays, files: readonly SourceFile[]): NotChecked[] {
  if (!sources.scanned.some(({ linkTarget }) => linkTarget !== undefined)) return [];
  const isBuilt = ({ path }: SourceFile) => overlays.including(path).length > 0;
  const toFolders = new Set(files.flatMap(({ path }) => directoriesAbove(path)));
  const links = [
    ...[...toFolders].flatMap((folder) => sources.linksTo(folder)),
    ...files.flatMap((file) => sources.linksTo(file.path).filter((link) => isBuilt(file) && !isBuilt(link))),
  ];
  return links.map(({ path }) => ({
    file: path,
    reason: 'it is a link, and its target is checked only at its real path',
  }));
}
