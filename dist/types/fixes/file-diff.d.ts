import { type LineChange } from './changes.js';
import type { PatchedFile } from './patched-tree.js';
import type { SecretLines } from './secret-lines.js';
/** The changes to one file, in the forms that other people get to see. */
export declare class FileDiff {
    #private;
    readonly file: PatchedFile;
    readonly changes: readonly LineChange[];
    readonly lines: readonly string[];
    constructor(file: PatchedFile, before: SecretLines, after: SecretLines);
    /** Whether any of these lines of the file as it was holds a secret value. */
    hides(first: number, last: number): boolean;
    /** By key, the fixes that a diff cannot carry, with the reason. */
    unpublishable(): [key: string, reason: string][];
    patch(): string;
}
