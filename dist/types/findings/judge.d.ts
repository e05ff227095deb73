import type { Operator } from '../catalog/operator.js';
import { type Problem, type Rule, type Severity } from '../rules/rule.js';
import type { Change } from '../secrets/change.js';
import type { Snapshot } from '../secrets/snapshot.js';
/** A problem with its weight settled. There is one for each overlay and environment that has the problem. */
export interface Judged {
    readonly rule: Rule;
    readonly problem: Problem;
    readonly severity: Severity;
    /** The same on base and head, wherever the file or the line went. */
    readonly identity: string;
    readonly status: 'new' | 'existing';
    /** It is about something that is not applied, so no config makes it weigh more. */
    readonly isLowered: boolean;
}
export declare const rulesOf: (operators: readonly Operator[]) => Rule[];
/** The config's say on rules. */
export interface RuleLevels {
    readonly rules?: Readonly<Record<string, Severity | 'off'>>;
}
export declare function judge(head: Snapshot, change: Change | undefined): Judged[];
export declare const weight: (severity: Severity) => number;
