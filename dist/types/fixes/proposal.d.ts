import type { HandOver } from '../conversions/conversion.js';
import type { Judged } from '../findings/judge.js';
import type { Manifest } from '../manifests/manifest.js';
import type { Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import { type Edit, type Fix } from '../manifests/edit.js';
/** A fix as a plan sees it: made whole or not at all. */
export interface Proposal {
    /** The same whenever the same fix is proposed for the same text. It may hold a secret value: never print it. */
    readonly key: string;
    readonly safety: Fix['safety'];
    /** One for each resource or finding that it serves. */
    readonly deeds: readonly {
        readonly file: string;
        readonly description: string;
        /** For review, where they are not part of the description. */
        readonly doubts?: readonly string[];
    }[];
    readonly edits: readonly Edit[];
    readonly subjects: readonly Manifest[];
    /** The identities of the findings that it mends. */
    readonly mends?: readonly string[];
    /** For a conversion, what overlays have to build afterwards. Undefined allows anything. */
    readonly expected?: ReadonlyMap<Resource, Value | undefined>;
    /** It converts for another operator. */
    readonly handOver?: HandOver;
    /** Its edits are to an encrypted file, and come from `sops` or leave nothing encrypted in it. */
    readonly reencrypts?: boolean;
}
export interface Unfixed {
    readonly file: string;
    readonly reason: string;
    /** The part of `reason` that other resources may share. */
    readonly cause?: string;
    /** `undone` was asked for; `optional` was not; `write-only` is made by `write`, but cannot be in the diff. */
    readonly status: 'undone' | 'optional' | 'write-only';
}
export declare const leftOut: ({ deeds }: Pick<Proposal, 'deeds'>, status: Unfixed['status'], why: string) => Unfixed[];
/** The fixes that rules attached to their findings. Each overlay that has a finding proposes the same one. */
export declare function proposalsFor(judged: readonly Judged[]): Proposal[];
