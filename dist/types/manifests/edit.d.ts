import { type FieldSite, type TextSite } from './document.js';
import { type Mapping, type Path, type Value } from './value.js';
/** A change to one field, stated by path. Only `src/fixes/` knows about indentation, quoting and comments. */
export type FieldEdit = 
/** Replaces the value, or adds the field and any parents that it lacks. */
{
    readonly op: 'set';
    readonly site: FieldSite;
    readonly value: Value;
}
/** A mapping or list that loses its last entry stays, empty. */
 | {
    readonly op: 'remove';
    readonly site: FieldSite;
}
/** Renames or moves a field within its document, with the text of its value. `to` is the whole new path. */
 | {
    readonly op: 'move';
    readonly site: FieldSite;
    readonly to: Path;
}
/** As `move`, but the field stays too. Unlike `set`, it can carry a value that is not known. */
 | {
    readonly op: 'copy';
    readonly site: FieldSite;
    readonly to: Path;
}
/** Puts quotes around a plain scalar, as it is written. */
 | {
    readonly op: 'quote';
    readonly site: FieldSite;
}
/** Replaces one occurrence of `from` in a string, counted from 0, and leaves the string's layout alone. */
 | {
    readonly op: 'replace';
    readonly site: FieldSite;
    readonly from: string;
    readonly to: string;
    readonly occurrence: number;
};
export type Edit = FieldEdit
/** Adds a document to the file, before that of `site`. */
 | {
    readonly op: 'prepend';
    readonly site: FieldSite;
    readonly value: Mapping;
}
/** Replaces text that is no field, such as part of a comment. */
 | {
    readonly op: 'retype';
    readonly site: TextSite;
    readonly from: string;
    readonly to: string;
};
export interface Fix {
    /** `safe` leaves every Secret the same. */
    readonly safety: 'safe' | 'review';
    /** What it does; for `review`, also what to look at. Never quotes a secret value. */
    readonly description: string;
    /** In order: each sees the paths that the ones before it left. All are made, or none. */
    readonly edits: readonly Edit[];
    /** It stands for a conversion, whose edits are only worked out when a plan is made. */
    readonly converts?: true;
}
/** An edit or a conversion cannot be made right. The message completes "Not fixed, because ...". */
export declare class Declined extends Error {
}
export declare const isFieldEdit: (edit: Edit) => edit is FieldEdit;
export declare const writtenAt: ({ document, path }: FieldSite) => Value | undefined;
/** Names a site within one revision, without parsing anything. */
export declare function siteKey(site: FieldSite | TextSite): string;
/** Equal for edits that do the same. It may hold a secret value: never print it. */
export declare const editKey: ({ site, ...action }: Edit) => string;
/** Each overlay that shares a file asks for the same edits in it. */
export declare const distinctEdits: <T extends Edit>(edits: readonly T[]) => readonly T[];
