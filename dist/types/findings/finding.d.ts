import type { Guide } from '../guide/guide.js';
import type { NotChecked } from '../manifests/document.js';
import type { Effect, Severity } from '../rules/rule.js';
/** Paths in a report are relative to the working directory. In all its text, spans between backticks are code. */
export interface Place {
    readonly file: string;
    readonly line: number;
}
export interface Finding extends Place {
    readonly rule: string;
    readonly severity: Severity;
    readonly effect: Effect;
    readonly status: 'new' | 'existing';
    readonly column: number;
    readonly message: string;
    /** Shared by the findings that reports for people show as one group. */
    readonly cause: string;
    readonly advice: string | null;
    readonly command: string | null;
    readonly resource: {
        readonly kind: string;
        readonly namespace: string | null;
        readonly name: string | null;
    } | null;
    /** The overlays that produce it. */
    readonly overlays: readonly string[];
    readonly related: readonly (Place & {
        readonly message: string;
    })[];
    readonly fix: 'safe' | 'review' | null;
    /** Unique in the report, and the same from run to run when lines move. */
    readonly fingerprint: string;
    /** The rule's page. */
    readonly url: string;
}
/** One release that resources were judged against. An operator has several when environments differ. */
export interface OperatorRelease {
    readonly id: string;
    readonly title: string;
    readonly release: string | null;
    readonly baseRelease: string | null;
    /** For a range, the oldest and newest release that it admits. */
    readonly range: readonly [string, string] | null;
    readonly source: Place | null;
    /** How it is pinned: "Flux HelmRelease", "--operator". */
    readonly way: string | null;
}
/** The change alters what the check reports: it edits the config or adds a suppression. */
export interface PolicyChange extends Place {
    readonly message: string;
}
export interface Report {
    readonly version: 1;
    /** The commit that the work tree was compared with. */
    readonly base: string | null;
    readonly operators: readonly OperatorRelease[];
    /** New before existing, then worst first, then by place. */
    readonly findings: readonly Finding[];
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
