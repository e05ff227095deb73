import type { Analysis } from '../findings/analysis.js';
import type { SourceFile } from '../tree/source-file.js';
/** `doubtful` lines belong to no secret resource, so nobody knows what they hold. They are shown only if they must be. */
export type Secrecy = 'open' | 'doubtful' | 'secret';
/** Tells which lines of a revision's files may be published. */
export declare class SecretLines {
    #private;
    constructor({ head: snapshot, judged }: Analysis);
    /** By line, counted from 1. */
    in(file: SourceFile): (line: number) => Secrecy;
}
