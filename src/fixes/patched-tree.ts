import { cached, groupBy } from '../util/collections';
import { fileOf } from '../manifests/document';
import { SourceFile, type Tree, withFiles } from '../tree/source-file';
import { EditClaims } from './claims';
import { type Edit, isFieldEdit, siteKey } from '../manifests/edit';
import { encoderOf } from './encoding';
import { isEncrypted } from '../conversions/encrypted';
import type { Proposal } from './proposal';
import { editFile } from './text/edit-file';
import { composed, type OwnedSplice, spliced } from './text/splice';

export interface PatchedFile {
  readonly before: SourceFile;
  readonly after: SourceFile;
  /** From the text of `before` to that of `after`. */
  readonly splices: readonly OwnedSplice[];
}

/** A tree with the fixes made so far. Nothing is written to disk. */
export class PatchedTree {
  constructor(
    readonly tree: Tree,
    readonly files: ReadonlyMap<string, PatchedFile> = new Map(),
  ) {}

  /**
   * Makes as many of the fixes as go together; the rest wait for a later pass. If any is `declined`, with a reason by
   * key, the others are made without it.
   */
  with(proposals: readonly Proposal[]): { patched: PatchedTree; made: Proposal[]; declined: Map<string, string> } {
    const declined = new Map<string, string>();
    let made = apart(proposals);
    for (;;) {
      const reencrypting = new Set(made.flatMap(({ key, reencrypts }) => (reencrypts ? key : [])));
      const edits = made.flatMap(({ key, edits }) => edits.map((edit) => ({ edit, owner: key })));
      const files = new Map(this.files);
      const dropped = new Set<string>();
      for (const [file, own] of groupBy(edits, ({ edit }) => fileOf(edit.site))) {
        const encode = encoderOf(file);
        const isSigned =
          isEncrypted(file) && !own.every(({ owner, edit }) => reencrypting.has(owner) && edit.op === 'retype');
        if (this.tree.get(file.path) !== file || isSigned || !encode) {
          const why =
            (isSigned && 'is encrypted with SOPS') ||
            (!encode && 'is not valid UTF-8 or UTF-16') ||
            'is not in the tree';
          for (const { owner } of own) declined.set(owner, `${file.path} ${why}`);
          continue;
        }
        const result = editFile(file, own);
        for (const [key, reason] of result.declined) declined.set(key, reason);
        for (const key of result.waiting) dropped.add(key);
        const text = spliced(file.text, result.splices);
        if (text === file.text) continue;
        const earlier = this.files.get(file.path);
        files.set(file.path, {
          before: earlier?.before ?? file,
          after: SourceFile.of(file.path, encode(text)),
          splices: earlier ? composed(earlier.splices, result.splices, text) : result.splices,
        });
      }
      const remaining = made.filter(({ key }) => !declined.has(key) && !dropped.has(key));
      if (remaining.length === made.length) {
        const changed = [...files.values()].filter((file) => file !== this.files.get(file.after.path));
        const afters = changed.map(({ after }) => after);
        return { patched: afters.length ? new PatchedTree(withFiles(this.tree, afters), files) : this, made, declined };
      }
      made = remaining;
    }
  }
}

/** Leaves out each fix that touches a field which an earlier one does, since its paths may no longer hold. */
function apart(proposals: readonly Proposal[]): Proposal[] {
  const byDocument = new Map<string, EditClaims>();
  return proposals.filter(({ edits, expected }) => {
    // Conversions that share a field have been made into one.
    if (expected) return true;
    const wanted = edits.flatMap((edit) => claimsOf(edit, byDocument));
    if (wanted.some(({ claims, path }) => claims.clashes(path))) return false;
    for (const { claims, path } of wanted) claims.add(path);
    return true;
  });
}

function claimsOf(edit: Edit, byDocument: Map<string, EditClaims>) {
  if (!isFieldEdit(edit)) return [];
  const { document, path } = edit.site;
  const claims = cached(byDocument, siteKey({ document, path: [] }), () => new EditClaims());
  const shiftsItems = (edit.op === 'remove' || edit.op === 'move') && typeof path.at(-1) === 'number';
  const paths = [
    shiftsItems ? path.slice(0, -1) : path,
    ...(edit.op === 'move' || edit.op === 'copy' ? [edit.to] : []),
  ];
  return paths.map((each) => ({ claims, path: each }));
}
