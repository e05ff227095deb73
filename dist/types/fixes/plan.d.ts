import type { Release } from '../catalog/releases.js';
import { type Analysis } from '../findings/analysis.js';
import type { Fix } from '../manifests/edit.js';
import { type LeftOut } from './proposal.js';
import { type Suggestion } from './suggestions.js';
export type { Suggestion };
export interface FixRequest {
    /** By operator id: convert to the newest API version that this release serves. */
    readonly to?: Readonly<Record<string, Release>>;
    readonly review?: boolean;
    /** Fix only what the change brought, as the patch on a pull request does. */
    readonly onlyNew?: boolean;
    /** Convert files that SOPS has encrypted, by running `sops`. */
    readonly decrypt?: boolean;
}
/** Paths here are from the root of the repository, as `git apply` takes them. */
export interface FixPlan {
    /** The files that `write` changes. */
    readonly files: readonly string[];
    /** For `git apply`. It carries no line that holds a secret value, as context or otherwise. */
    readonly diff: string;
    /** The safe fixes that stand alone. */
    readonly suggestions: readonly Suggestion[];
    /** What was not fixed, or is fixed by `write` but cannot be in `diff`, with the reason. */
    readonly leftOut: readonly LeftOut[];
    /** Applies the fixes to the work tree. */
    write(): void;
}
/** What the command line tells of a plan. */
export interface WritePlan extends Pick<FixPlan, 'files' | 'leftOut' | 'write'> {
    readonly made: readonly {
        readonly file: string;
        readonly description: string;
        readonly safety: Fix['safety'];
    }[];
}
export declare function planFixes(analysis: Analysis, request: FixRequest): Promise<FixPlan & WritePlan>;
/** The fixes alone, for a caller that writes them and has no use for a diff. */
export declare const planWrite: (analysis: Analysis, request: FixRequest) => Promise<WritePlan>;
