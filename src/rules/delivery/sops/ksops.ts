import type { Document } from '../../../manifests/document';
import { localPath } from '../../../manifests/kustomize/kustomization';
import type { Sources } from '../../../manifests/sources';
import { listAt, textAt } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import { directoriesAbove } from '../../../tree/paths';
import type { SourceFile } from '../../../tree/source-file';
import { cached } from '../../../util/collections';

export const ksopsGenerators = (sources: Sources): Document[] =>
  sources.documentsOfKind('ksops').filter(({ value }) => textAt(value, 'apiVersion')?.startsWith('viaduct.ai/'));

const named = new WeakMap<Sources, ReadonlySet<string>>();

/** Whether a KSOPS generator names the file, and no kustomization lists it as a resource. */
export function isReadByKsops({ path }: SourceFile, { sources, overlays }: Snapshot): boolean {
  const paths = cached(named, sources, () => new Set(ksopsGenerators(sources).flatMap(filesOf)));
  const isResource = (directory: string) =>
    listAt(overlays.kustomizations.get(directory)?.fields, 'resources').some(
      (entry) => localPath(directory, entry) === path,
    );
  return paths.has(path) && !overlays.including(path).some(isResource);
}

/** KSOPS reads paths from where Kustomize runs it, which is the generator's folder or one above. */
const filesOf = ({ value, file }: Document): string[] =>
  listAt(value, 'files').flatMap((entry) =>
    directoriesAbove(file.path).flatMap((directory) => localPath(directory, entry) ?? []),
  );
