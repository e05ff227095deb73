import type { Guide } from '../guide/guide.js';
import type { Options } from './options.js';
export interface GuideOptions extends Omit<Options, 'base' | 'baseCommit'> {
    readonly operator: string;
    /** By default the oldest release that is pinned, or the newest when none is older than `to`. Or else the operator to take over from. */
    readonly from?: string;
    readonly to: string;
    /** For a hand-over, as `fix` takes them. */
    readonly into?: string;
    readonly decrypt?: boolean;
}
/** Judges the same files twice, as a pull request that only moved the pin would be. */
export declare function guide(options: GuideOptions): Promise<Guide>;
