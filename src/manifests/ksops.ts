import type { FieldSite } from './document';
import type { Sources } from './sources';
import { listAt, textAt } from './value';
import { type Kustomization, localPath } from './kustomize/kustomization';

/** The entries under `files` in a kustomization's KSOPS generators. KSOPS looks for them from the kustomization. */
export const ksopsEntries = ({ directory, fields }: Kustomization, sources: Sources): FieldSite[] =>
  listAt(fields, 'generators').flatMap((entry) => {
    const file = sources.file(localPath(directory, entry) ?? '');
    return (file ? sources.read(file).documents : [])
      .filter(({ value }) => textAt(value, 'kind') === 'ksops')
      .flatMap((document) => listAt(document.value, 'files').map((_, index) => ({ document, path: ['files', index] })));
  });

/** What KSOPS decrypts joins the build: as a resource, or as a patch if it is annotated to merge with or replace one. */
export function withDecrypted(kustomization: Kustomization, sources: Sources): Kustomization {
  const { directory, resources, inputs } = kustomization;
  const paths = ksopsEntries(kustomization, sources).flatMap(
    ({ document, path }) => localPath(directory, textAt(document.value, ...path)) ?? [],
  );
  if (!paths.length) return kustomization;
  const isPatch = (path: string) => sources.file(path)?.text.includes('kustomize.config.k8s.io/behavior');
  return {
    ...kustomization,
    resources: [...new Set([...resources, ...paths.filter((path) => !isPatch(path))])],
    inputs: [...inputs, ...paths.filter(isPatch)],
  };
}
