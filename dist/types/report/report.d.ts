import type { Finding, OperatorRelease, PolicyChange } from '../findings/finding.js';
import type { Guide } from '../guide/guide.js';
import type { PlannedSecret, PlanNote } from '../plan/shapes.js';
import type { NotChecked } from '../tree/not-checked.js';
export interface Report {
    readonly version: 1;
    /** The commit that the work tree was compared with. */
    readonly base: string | null;
    readonly operators: readonly OperatorRelease[];
    /** New before existing, then worst first, then by place. */
    readonly findings: readonly Finding[];
    /** What the change does to each Secret. Empty without a base. */
    readonly plan: readonly PlannedSecret[];
    readonly planNotes: readonly PlanNote[];
    readonly guides: readonly Guide[];
    readonly policyChanges: readonly PolicyChange[];
    readonly notChecked: readonly NotChecked[];
    /** `errors`, `warnings` and `notices` count new findings. */
    readonly summary: {
        readonly resources: number;
        readonly errors: number;
        readonly warnings: number;
        readonly notices: number;
        readonly existing: number;
        readonly suppressed: number;
    };
}
export declare const failLevels: readonly ['error', 'warning', 'never'];
export type FailOn = (typeof failLevels)[number];
export declare const fails: ({ summary }: Report, failOn: FailOn) => boolean;
