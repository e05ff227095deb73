/** `text` in place of the characters from `start` up to `end`. */
export interface Splice {
    readonly start: number;
    readonly end: number;
    readonly text: string;
}
/** A splice with the keys of the fixes that it serves. */
export interface OwnedSplice extends Splice {
    readonly owners: readonly string[];
}
/** `splices` are in order, and do not overlap. */
export declare function spliced(text: string, splices: readonly Splice[]): string;
/** Sorts splices and makes one of equal ones. `overlapping` are those that are left out. */
export declare function inOrder<T extends OwnedSplice>(splices: readonly T[]): {
    ordered: T[];
    overlapping: T[];
};
/** The splices that do `first` and then `second` in one go. `result` is the text after both. */
export declare function composed(first: readonly OwnedSplice[], second: readonly OwnedSplice[], result: string): OwnedSplice[];
