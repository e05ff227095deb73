import { lazy } from '../util/collections';
import type { SourceFile, Tree } from '../tree/source-file';
import type { Document, Reading } from './document';
import { typeNamesIn } from './type-names';
import { textAt } from './value';

/** Finds files and documents in a tree. A file is parsed only when something asks for it. */
export class Sources {
  /** The files that may hold manifests or pins. */
  readonly scanned: readonly SourceFile[];

  readonly #byTypeName = lazy(() => {
    const index = new Map<string, SourceFile[]>();
    for (const file of this.scanned) {
      for (const name of typeNamesIn(file)) {
        const files = index.get(name);
        if (!files) index.set(name, [file]);
        else if (files[files.length - 1] !== file) files.push(file);
      }
    }
    return index;
  });

  constructor(
    readonly tree: Tree,
    /** Cached, and shared with the other revision while the file is unchanged. */
    readonly read: (file: SourceFile) => Reading,
    /** A file that is asked for by name is read whatever its extension. */
    readonly scope: readonly string[],
  ) {
    const named = new Set(scope);
    this.scanned = [...tree.values()].filter((file) => file.isScanned || named.has(file.path));
  }

  /** The file at `path`, through any link. */
  file(path: string): SourceFile | undefined {
    const file = this.tree.get(path);
    const target = file?.linkTarget === undefined ? file : this.tree.get(file.linkTarget);
    return target?.exists ? target : undefined;
  }

  /** Files that name a kind or API version that passes `test`. Cheap: it uses an index. */
  filesNaming(test: (typeName: string) => boolean): SourceFile[] {
    const found = new Set<SourceFile>();
    for (const [name, files] of this.#byTypeName()) if (test(name)) for (const file of files) found.add(file);
    return [...found];
  }

  /** Documents as written, without overlays. */
  documentsOfKind(...kinds: readonly string[]): Document[] {
    return this.filesNaming((name) => kinds.includes(name))
      .flatMap((file) => this.read(file).documents)
      .filter((document) => kinds.includes(textAt(document.value, 'kind') ?? ''));
  }

  /** Any files of the tree, scanned or not, by path. Costs a pass over the paths. */
  filesAt(pattern: RegExp): SourceFile[] {
    return [...this.tree.values()].filter((file) => pattern.test(file.path) && file.exists);
  }

  /** Scanned files by content. Costs a pass over all text, so prefer `filesNaming`. */
  filesContaining(pattern: RegExp): SourceFile[] {
    return this.scanned.filter((file) => pattern.test(file.text));
  }
}
