import { isRetired } from '../../deploy/environments/side-folders';
import type { Overlays } from '../../manifests/kustomize/overlays';
import type { Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { crdKind } from '../../schema/crd';
import type { NotChecked } from '../../tree/not-checked';
import type { SourceFile } from '../../tree/source-file';
import { cached } from '../../util/collections';
import { asWritten, Crd } from './crd';
import { isCrdBundle, mayDefine, readCrds, whyUnread } from './crd-files';

/** The CRDs in a tree, parsed only when one is asked for. */
export class CrdIndex {
  /** The files that may hold a CRD of any kind. */
  readonly files: readonly SourceFile[];
  readonly #byKind = new Map<string, readonly SourceFile[]>();
  readonly #crds = new Map<string, readonly Crd[]>();

  constructor(
    private readonly sources: Sources,
    private readonly overlays: Overlays,
    private readonly skip: (entry: NotChecked) => void,
  ) {
    this.files = sources.filesNaming((name) => name === crdKind).filter(({ path }) => !isRetired(path));
  }

  filesFor(group: string, kind: string): readonly SourceFile[] {
    return cached(this.#byKind, `${group}/${kind}`, () => this.files.filter((file) => mayDefine(file, group, kind)));
  }

  /** A file's CRDs of one kind, as Kustomize patches leave them. */
  crdsIn(file: SourceFile, group: string, kind: string): readonly Crd[] {
    return cached(this.#crds, `${group}/${kind}/${file.path}`, () => Crd.among(this.#read(file, kind), group, kind));
  }

  #read(file: SourceFile, kind: string): readonly Manifest[] {
    if (this.mayBePatched(file)) return this.overlays.build([file]).manifests;
    const reading = readCrds(file, kind, this.sources.read);
    // Nothing else reads a bundle, so nothing else would tell.
    if (isCrdBundle(file)) for (const reason of whyUnread(reading)) this.skip({ file: file.path, reason });
    return asWritten(reading.documents);
  }

  /** Whether a kustomization that includes the file has a patch for some CRD. */
  mayBePatched(file: SourceFile): boolean {
    const others = new Set(this.files.filter((each) => each !== file).map(({ path }) => path));
    return this.overlays.including(file.path).some((directory) => {
      const kustomization = this.overlays.kustomizations.get(directory);
      const own = kustomization?.file.path;
      return [own ?? '', ...(kustomization?.inputs ?? [])].some((path) => others.has(path));
    });
  }
}
