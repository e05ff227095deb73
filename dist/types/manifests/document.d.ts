import type { SourceFile } from '../tree/source-file.js';
import type { Path, Value } from './value.js';
export type Part = 'key' | 'value';
/** One YAML document, JSON object, List item or Terraform object, as it is written in a file. */
export interface Document {
    readonly file: SourceFile;
    readonly value: Value;
    /** `embedded` is a resource inside chart values: its layout is the chart's, so only its API version counts. */
    readonly form: 'plain' | 'helm' | 'terraform' | 'embedded';
    /** It is one branch of a template, and may not be rendered at all. */
    readonly conditional?: boolean;
    /** What the chart's values must say for Helm to print it. Conditions that cannot be put this way are left out. */
    readonly guards?: readonly Guard[];
    /** Other readings of the same object, each with a branch of the template taken that `value` leaves out. */
    readonly branches?: readonly Document[];
    /** It joins branches that may never be rendered together, so an error in it is only a doubt. */
    readonly speculative?: boolean;
    /** A branch of the template picks its API version. */
    readonly versionChosenBy?: 'cluster' | 'values';
    /** The YAML that `value` was read from, for edits. Absent for HCL objects and for text that is not in a file. */
    readonly yaml?: YamlSource;
    /** The offset in the file of the node at `path`, or of the nearest node above it. Found on demand. */
    offsetOf(path: Path, part: Part): number;
}
/** A value of a chart that must be true, or false. */
export interface Guard {
    readonly path: Path;
    readonly wanted: boolean;
}
/** The same text and positions with another value. */
export declare const withValue: (document: Document, value: Value) => Document;
/** The value at `path` in a document, as a document of its own. */
export declare const partOf: (document: Document, at: Path, value: Value, form?: "embedded" | "helm" | "plain" | "terraform") => Document;
export interface YamlSource {
    /** One YAML document. Template syntax is masked without moving anything, so offsets hold in the file. */
    readonly text: string;
    /** Where `text` starts in the file. */
    readonly offset: number;
    /** Where the document's value is inside `text`: `['items', 2]` for a List item. */
    readonly prefix: Path;
}
/** A field, named by path. It becomes a line and column only if it is reported. */
export interface FieldSite {
    readonly document: Document;
    readonly path: Path;
    /** The value, unless said otherwise. */
    readonly part?: Part;
}
export interface TextSite {
    readonly file: SourceFile;
    readonly offset: number;
}
export type Site = FieldSite | TextSite;
export declare const below: (site: FieldSite, ...path: Path) => FieldSite;
export declare const fileOf: (site: Site) => SourceFile;
export declare const offsetOf: (site: Site) => number;
/** Something wrong with the text itself. A reader notes it; the rule of that id decides whether to report it. */
export interface Flaw {
    readonly rule: string;
    readonly site: Site;
    /** Never quotes a value. */
    readonly message: string;
}
/** All that was read from one file. */
export interface Reading {
    readonly documents: readonly Document[];
    readonly flaws: readonly Flaw[];
    /** Reasons, each completing "not checked because ...". */
    readonly notChecked: readonly string[];
}
/** Several readings of one file as one. */
export declare const joined: (readings: readonly Reading[]) => Reading;
export declare const unread: (...reasons: string[]) => Reading;
