import { type Change } from '../change.js';
import type { Operator } from '../operators/operator.js';
import { type Problem, type Rule, type Severity } from '../rules/rule.js';
import type { Snapshot } from '../snapshot.js';
/** A problem with its weight settled. There is one for each overlay and environment that has the problem. */
export interface Judged {
    readonly rule: Rule;
    readonly problem: Problem;
    readonly severity: Severity;
    /** The same on base and head, wherever the file or the line went. */
    readonly identity: string;
    readonly status: 'new' | 'existing';
}
export declare const rulesOf: (operators: readonly Operator[]) => Rule[];
export declare function judge(head: Snapshot, change: Change | undefined): Judged[];
export declare const weight: (severity: Severity) => number;
