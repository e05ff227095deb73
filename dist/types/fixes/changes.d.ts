import type { PatchedFile } from './patched-tree.js';
/** A run of lines that is replaced. Lines keep their endings, and are counted from 1. */
export interface LineChange {
    readonly oldLine: number;
    readonly newLine: number;
    readonly removed: readonly string[];
    readonly added: readonly string[];
    readonly owners: readonly string[];
}
export declare const linesOf: (text: string) => string[];
/**
 * Only the lines that splices touch are compared, which keeps a file with thousands of changes quick. To git, a byte
 * order `mark` is part of the first line.
 */
export declare function lineChanges({ before, splices }: PatchedFile, mark: string): LineChange[];
