import { type Analysis } from '../findings/analysis.js';
import type { HandOverRequest } from '../conversions/rewrite.js';
import type { Judged } from '../findings/judge.js';
import type { Migration, Migrations } from './migrations.js';
import { PatchedTree } from './patched-tree.js';
import { type Unfixed, type Proposal } from './proposal.js';
import { type Blame, type Pass } from './recheck.js';
export interface Brief {
    /** The run that fixes start from. Under `--to` it is judged at those releases. */
    readonly start: Analysis;
    /** Errors of other runs over the same files, which are therefore not new. */
    readonly alsoKnown: readonly Judged[];
    readonly review: boolean;
    readonly handOver?: HandOverRequest;
    /** With `--bump`, the edits to the pins. Resources are then converted only as far as the new release demands. */
    readonly bumps?: {
        readonly proposals: readonly Proposal[];
        readonly leftOut: readonly Unfixed[];
    };
    readonly onlyNew: boolean;
    /** Turns the conversion of an encrypted file into edits that can be made, or into the reason why there are none. */
    readonly reencrypt: (migration: Migration) => Migration | string;
}
export interface AttemptOutcome {
    readonly patched: PatchedTree;
    readonly analysis: Analysis;
    readonly made: readonly Proposal[];
    /** By each resource that went to another operator, what is built in its place. */
    readonly successors: Migration['successors'];
    readonly leftOut: readonly Unfixed[];
}
/** One try at making fixes, pass by pass. The tree is judged again after each. */
export declare class Attempt {
    #private;
    private readonly brief;
    private readonly excluded;
    private readonly withdrawn;
    analysis: Analysis;
    readonly passes: Pass[];
    constructor(brief: Brief, excluded: ReadonlySet<string>, withdrawn: Blame);
    /** With `--from` for an operator that is left behind, the patch holds that hand-over and no other fix. */
    get handsOverOnly(): boolean;
    get outcome(): AttemptOutcome;
    /** Stores and mentions depend on which conversions go through, so any that fails spoils the attempt. */
    convert({ proposals, leftOut: obstacles }: Migrations, bumps: Brief['bumps']): Promise<Blame>;
    /** False when a further pass could do no more. */
    mend(proposals: readonly Proposal[]): Promise<boolean>;
    postpone(proposals: readonly Proposal[]): void;
}
