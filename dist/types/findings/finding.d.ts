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
