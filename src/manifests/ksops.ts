import { directoryOf, resolveIn } from '../tree/paths';
import type { FieldSite } from './document';
import { type Kustomization, localPath } from './kustomize/kustomization';
import type { Sources } from './sources';
import { listAt, textAt } from './value';

/** One of the `files` of a KSOPS generator. */
interface KsopsEntry {
  readonly site: FieldSite;
  /** The directory that it starts from: the kustomization's, unless the file is only found from the generator's. */
  readonly from: string;
  readonly path: string | undefined;
}

/** A directory under `generators` stands for the resources of its kustomization. */
function generatorsAt(path: string, sources: Sources): string[] {
  const file = sources.file(resolveIn(path, 'kustomization.yaml') ?? '');
  const resources = listAt(file && sources.read(file).documents[0]?.value, 'resources');
  return file ? resources.flatMap((entry) => localPath(path, entry) ?? []) : [path];
}

export const ksopsEntries = ({ directory, fields }: Kustomization, sources: Sources): KsopsEntry[] =>
  listAt(fields, 'generators')
    .flatMap((entry) => localPath(directory, entry) ?? [])
    .flatMap((path) => generatorsAt(path, sources))
    .flatMap((path) => sources.file(path) ?? [])
    .flatMap((file) => sources.read(file).documents)
    .filter(({ value }) => textAt(value, 'kind') === 'ksops')
    .flatMap((document) =>
      listAt(document.value, 'files').map((entry, index) => {
        const starts = [directory, directoryOf(document.file.path)];
        const from = starts.find((start) => sources.file(localPath(start, entry) ?? '')) ?? directory;
        return { site: { document, path: ['files', index] }, from, path: localPath(from, entry) };
      }),
    );

/** What KSOPS decrypts joins the build: as a resource, or as a patch if it is annotated to merge with or replace one. */
export function withDecrypted(kustomization: Kustomization, paths: readonly string[], sources: Sources): Kustomization {
  const { resources, inputs } = kustomization;
  const isPatch = (path: string) => sources.file(path)?.text.includes('kustomize.config.k8s.io/behavior');
  return {
    ...kustomization,
    resources: [...resources, ...paths.filter((path) => !isPatch(path))],
    inputs: [...inputs, ...paths.filter(isPatch)],
  };
}
