import type { Path, Value } from '../manifests/value.js';
/** How a violation is mended. It is certain when nothing else can have been meant. */
export type Correction = {
    readonly isCertain: boolean;
} & ({
    readonly op: 'move';
    readonly to: Path;
} | {
    readonly op: 'set';
    readonly value: Value;
} | {
    readonly op: 'quote';
});
/** One way in which a manifest does not fit the definition of its kind. */
export interface Violation {
    /** Also the id of the rule that reports it. */
    readonly type: 'unknown-field' | 'missing-field' | 'invalid-value' | 'invalid-metadata';
    readonly path: Path;
    /** A sentence without its full stop. It never quotes a value. */
    readonly message: string;
    /** False when the API server takes it, and only the operator is at a loss. */
    readonly refused: boolean;
    /** The schema keyword that it breaks, where there is one. */
    readonly keyword?: string;
    /** It only comes of client-side apply dropping the fields that are null. */
    readonly isClientSide?: boolean;
    /** The key is at fault rather than the value. */
    readonly inKey?: boolean;
    /** The field that an unknown one was meant to be. */
    readonly meant?: Path;
    /** The same in words. */
    readonly hint?: string;
    readonly advice?: string;
    readonly correction?: Correction;
}
/** `problem` completes a sentence that starts with the field's name. */
export declare const violation: (type: Violation['type'], path: Path, problem: string, more?: Partial<Violation>) => Violation;
export declare const noValue = "is required, and has no value";
export declare const missing: (path: Path, more?: Partial<Violation>) => Violation;
