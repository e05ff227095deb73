import { generatorFields, generatorFilesOf } from '../../../manifests/kustomize/generator-inputs';
import { type Kustomization, localPath } from '../../../manifests/kustomize/kustomization';
import { listAt, textAt, Unknown, valueAt } from '../../../manifests/value';
import type { Change } from '../../../secrets/change';
import type { Snapshot } from '../../../secrets/snapshot';
import { Presence } from '../../references/listings';
import type { Problem } from '../../rule';

export function malformedLiterals(kustomization: Kustomization | undefined): Problem[] {
  if (!kustomization) return [];
  const { fields, siteOf, directory } = kustomization;
  return generatorFields.flatMap((field) =>
    listAt(fields, field).flatMap((generator, index) => {
      const keys = new Set<string>();
      return listAt(generator, 'literals').flatMap((literal, item): Problem | [] => {
        if (literal instanceof Unknown) return [];
        const key = typeof literal === 'string' ? /^[^=]+(?==)/.exec(literal)?.[0] : undefined;
        const isRepeated = key !== undefined && keys.size === keys.add(key).size;
        if (key !== undefined && !isRepeated) return [];
        return {
          site: siteOf([field, index, 'literals', item]),
          key: `${directory} ${textAt(generator, 'name')} ${isRepeated ? 'repeated' : 'malformed'}`,
          message: `This literal ${isRepeated ? 'repeats a key' : 'is not text of the form `key=value`'}.`,
          advice: isRepeated ? 'Remove one of the two.' : 'Write it as `key=value`, in quotes if it holds `: `.',
        };
      });
    }),
  );
}

const patchFields = ['patches', 'patchesStrategicMerge', 'patchesJson6902'];

const patchFilesOf = ({ fields, directory, siteOf }: Kustomization) =>
  patchFields.flatMap((field) =>
    listAt(fields, field).flatMap((entry, index) => {
      const path = localPath(directory, valueAt(entry, 'path') ?? entry);
      return path === undefined ? [] : { path, site: siteOf([field, index]) };
    }),
  );

/** `holding` has the folders to look at, each with whether a GitOps tool builds it. */
export function missingInputs(holding: ReadonlyMap<string, boolean>, snapshot: Snapshot, change?: Change): Problem[] {
  const presence = new Presence(snapshot);
  return [...holding].flatMap(([directory, isApplied]) => {
    const kustomization = snapshot.overlays.kustomizations.get(directory);
    if (!kustomization) return [];
    const generated = generatorFields.flatMap((field) => generatorFilesOf(kustomization, field));
    return [...generated, ...patchFilesOf(kustomization)].flatMap(({ path, site }): Problem | [] => {
      if (presence.hasFile(path) || presence.isOutOfSight(path)) return [];
      // People keep such a file out of Git, and make it before they build. A GitOps tool has only what is in Git.
      if (!isApplied && presence.isIgnoredByGit(path)) return [];
      return {
        site,
        key: path,
        severity: isApplied || change?.base.sources.file(path) ? 'error' : 'warning',
        message: 'The file that this entry names is not in the repository.',
        advice: 'Restore the file, or mend the entry.',
      };
    });
  });
}
