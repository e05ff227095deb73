import type { Analysis } from '../findings/analysis.js';
import type { SourceFile } from '../tree/source-file.js';
/** The pieces of a line that are not known to be harmless, or `secret` for one in a field that is meant for values. */
export type Secrecy = readonly string[] | 'secret';
/** Tells which lines of a revision's files may be published. */
export declare class SecretLines {
    #private;
    constructor({ head: snapshot, judged }: Analysis);
    /** By line, counted from 1. */
    in(file: SourceFile): (line: number) => Secrecy;
}
