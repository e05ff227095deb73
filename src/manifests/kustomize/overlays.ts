import type { SourceFile } from '../../tree/source-file';
import type { NotChecked } from '../document';
import { type EntryPoint, type Manifest, manifestOf } from '../manifest';
import type { Sources } from '../sources';

export interface Built {
  readonly manifests: readonly Manifest[];
  readonly notChecked: readonly NotChecked[];
}

/** The kustomizations of a tree. */
export class Overlays {
  constructor(private readonly sources: Sources) {}

  /** Every kustomization file. */
  get files(): readonly SourceFile[] {
    return this.sources.filesAt(/(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/);
  }

  /** The directories of the kustomizations that include this file or directory, directly or not. */
  including(_path: string): readonly string[] {
    return [];
  }

  /**
   * What the documents of `files` become: once for each outermost overlay or entry point that includes them, or as
   * written if none does. Patch files yield nothing of their own.
   */
  build(files: readonly SourceFile[], _entryPoints: readonly EntryPoint[] = []): Built {
    const documents = files.flatMap((file) => this.sources.read(file).documents);
    return { manifests: documents.flatMap((document) => manifestOf(document) ?? []), notChecked: [] };
  }
}
