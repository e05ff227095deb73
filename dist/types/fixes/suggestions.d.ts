import type { FileDiff } from './file-diff.js';
import type { Proposal } from './proposal.js';
/** Lines `startLine` to `endLine` of the file become `replacement`. No line on either side holds a secret value. */
export interface Suggestion {
    readonly file: string;
    readonly startLine: number;
    readonly endLine: number;
    /** Without a final line break, and empty when the lines are deleted. */
    readonly replacement: string;
    readonly description: string;
}
/** The safe fixes that change one stretch of one file, which no other fix touches. */
export declare function suggestionsFor(diffs: readonly FileDiff[], made: readonly Proposal[]): Suggestion[];
