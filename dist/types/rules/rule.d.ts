import type { Operator } from '../catalog/operator.js';
import type { Site } from '../manifests/document.js';
import type { Fix } from '../manifests/edit.js';
import type { Manifest } from '../manifests/manifest.js';
import type { Resource } from '../releases/resource.js';
import type { Change } from '../secrets/change.js';
import type { Referrer } from '../secrets/readers.js';
import type { Snapshot } from '../secrets/snapshot.js';
export declare const severities: readonly ['error', 'warning', 'notice'];
export type Severity = (typeof severities)[number];
export type Effect = 'refused' | 'fails' | 'wrong' | 'deleted' | 'exposed' | 'drift' | 'advice';
/** What a rule reports. No text in it may hold a secret value. Spans between backticks are code. */
export interface Problem {
    readonly site: Site;
    /** What it is about. Filled in for a rule's `resource` check. */
    readonly subject?: Manifest;
    /** What will happen, in whole sentences. */
    readonly message: string;
    /** How to mend it, in a sentence. */
    readonly advice?: string;
    /** A shell line that helps, with every word from the repository passed through `shellWord`. */
    readonly command?: string;
    /** The same sentence for all findings with one cause, which reports for people show once. The message by default. */
    readonly cause?: string;
    /** Tells it from the rule's other problems on the same subject, on base and head alike. The field by default. */
    readonly key?: string;
    /** The value at fault, where another value in the same place is a new mistake. It is compared, and never shown. */
    readonly culprit?: string;
    /** The releases in which it happens, as a semver range. If only some candidates are in it, an error is a warning. */
    readonly releases?: string;
    readonly severity?: Severity;
    /** A doubt that the config turns into an error, when it sets the rule to `error`. */
    readonly isRaisable?: boolean;
    /** The rule that reported it in format version 1. Suppressions and severities under that id still cover it. */
    readonly formerRule?: string;
    readonly effect?: Effect;
    readonly related?: readonly {
        readonly site: Site;
        readonly message: string;
    }[];
    readonly fix?: Fix;
}
export type Reporter = (problem: Problem) => void;
/**
 * A pure function of resources and context. Its id finds its code (`<id>.ts`), its test (`__tests__/rules/<id>.test.ts`)
 * and its page (`docs/rules/<id>.md`).
 */
export interface Rule {
    readonly id: string;
    /** One line for lists. */
    readonly summary: string;
    readonly severity: Severity;
    readonly effect: Effect;
    /** A policy: silent until the config gives it a severity. */
    readonly optIn?: boolean;
    /** The kinds that `resource` sees. By default all of the rule's operator, or for a shared rule all of every one. */
    readonly kinds?: readonly string[];
    /** Judges one resource. This is the hot path. Embedded resources reach it only with `seesEmbedded`. */
    resource?(resource: Resource, report: Reporter, snapshot: Snapshot): void;
    readonly seesEmbedded?: boolean;
    /** Judges one object of any kind that may refer to others. With a change, only those that it reaches are judged. */
    referrer?(referrer: Referrer, report: Reporter, snapshot: Snapshot, change?: Change): void;
    /** Judges one revision as a whole. The head gets the change too, to blame the part that is new. */
    tree?(snapshot: Snapshot, report: Reporter, change?: Change): void;
    /** Judges the step from base to head. What it reports is always new. */
    change?(change: Change, report: Reporter): void;
}
export interface WithRules extends Operator {
    readonly rules?: readonly Rule[];
}
export declare const ownRulesOf: ({ rules }: WithRules) => readonly Rule[];
