/** Something that a report lists as not checked. The reason completes "not checked because ...". */
export interface NotChecked {
    readonly file: string;
    readonly reason: string;
}
