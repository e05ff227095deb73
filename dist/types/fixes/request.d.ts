import type { Release } from '../catalog/releases.js';
import type { HandOverRequest } from '../conversions/rewrite.js';
import { type Analysis } from '../findings/analysis.js';
import { Fixer } from './fixer.js';
export interface FixRequest extends Omit<HandOverRequest, 'decrypted'> {
    /** By operator id: convert to the newest API version that this release serves. */
    readonly to?: Readonly<Record<string, Release>>;
    /** Move the pins to the releases of `to` as well. */
    readonly bump?: boolean;
    readonly review?: boolean;
    /** Fix only what the change brought, as the patch on a pull request does. */
    readonly onlyNew?: boolean;
    /** Convert files that SOPS has encrypted, by running `sops`. */
    readonly decrypt?: boolean;
}
/** Makes the fixes that were asked for, in memory. */
export declare function runFixer(analysis: Analysis, request: FixRequest): Promise<{
    fixer: Fixer;
    start: Analysis;
    outcome: import("./attempt.js").AttemptOutcome;
}>;
