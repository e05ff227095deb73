import { type Brief, type AttemptOutcome } from './attempt.js';
/** Chooses the fixes for a run, and repeats passes over the tree until none is left. */
export declare class Fixer {
    #private;
    private readonly brief;
    constructor(brief: Brief);
    /** Makes every fix but those `excluded`, checks the result, and starts over without any that did harm. */
    run(excluded?: ReadonlySet<string>): Promise<AttemptOutcome>;
}
