import type { Analysis } from '../findings/analysis.js';
import type { Fix } from '../manifests/edit.js';
import { type Unfixed, type Proposal } from './proposal.js';
import { type FixRequest } from './request.js';
import { type Suggestion } from './suggestions.js';
export type { FixRequest, Suggestion };
/** Paths here are from the root of the repository, as `git apply` takes them. */
export interface FixPlan {
    /** The files that `write` changes. */
    readonly files: readonly string[];
    /** For `git apply`. It carries only lines that are known to hold no secret value, as context or otherwise. */
    readonly diff: string;
    /** The safe fixes that stand alone. */
    readonly suggestions: readonly Suggestion[];
    /** What was not fixed, or is fixed by `write` but cannot be in `diff`, with the reason. */
    readonly leftOut: readonly Unfixed[];
    /** Applies the fixes to the work tree. */
    write(): void;
}
/** What the command line tells of a plan. */
export interface WritePlan extends Pick<FixPlan, 'files' | 'leftOut' | 'write'> {
    readonly made: readonly (Proposal['deeds'][number] & {
        readonly safety: Fix['safety'];
    })[];
}
export declare function planFixes(analysis: Analysis, request: FixRequest): Promise<FixPlan & WritePlan>;
/** The fixes alone, for a caller that writes them and has no use for a diff. */
export declare const planWrite: (analysis: Analysis, request: FixRequest) => Promise<WritePlan>;
