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
    /** Whether these lines of the fixed file may all be shown. */
    shows(first: number, count: number): boolean;
    /** By key, the fixes that a diff cannot carry, with the reason. */
    unpublishable(): [key: string, reason: string][];
    patch(): string;
}
