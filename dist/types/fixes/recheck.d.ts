import type { Judged } from '../findings/judge.js';
import type { Manifest } from '../manifests/manifest.js';
import { type Value } from '../manifests/value.js';
import type { Change } from '../secrets/change.js';
import type { Proposal } from './proposal.js';
/** By key, the fixes to withdraw, each with a reason that completes "Not fixed, because ...". */
export type Blame = Map<string, string>;
/** The fixes of one pass, and the errors that were left after it. */
export interface Pass {
    readonly made: readonly Proposal[];
    readonly errors: readonly Judged[];
}
/** A conversion that leaves a placeholder says so itself, and is for review. */
export declare const errorsIn: (judged: readonly Judged[]) => Judged[];
export declare const subjectKey: (subject: Manifest) => string;
/** Finds the fixes that bring an error which no later fix takes away. */
export declare function blameNewErrors(known: readonly Judged[], passes: readonly Pass[]): Blame;
/** Finds the conversions after which an overlay builds anything but the converted form of what it built before. */
export declare function blameOtherBuilds({ base: before, kept }: Change, made: readonly Proposal[]): Blame;
/** The text of an unknown value may name the field that it fills, so any two count as equal. */
export declare function isAlike(a: Value | undefined, b: Value | undefined): boolean;
