import { SourceFile, type Tree } from '../tree/source-file.js';
import type { Proposal } from './proposal.js';
import { type OwnedSplice } from './text/splice.js';
export interface PatchedFile {
    readonly before: SourceFile;
    readonly after: SourceFile;
    /** From the text of `before` to that of `after`. */
    readonly splices: readonly OwnedSplice[];
}
/** A tree with the fixes made so far. Nothing is written to disk. */
export declare class PatchedTree {
    readonly tree: Tree;
    readonly files: ReadonlyMap<string, PatchedFile>;
    constructor(tree: Tree, files?: ReadonlyMap<string, PatchedFile>);
    /**
     * Makes as many of the fixes as go together; the rest wait for a later pass. If any is `declined`, with a reason by
     * key, the others are made without it.
     */
    with(proposals: readonly Proposal[]): {
        patched: PatchedTree;
        made: Proposal[];
        declined: Map<string, string>;
    };
}
