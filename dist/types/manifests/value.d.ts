/** Stands for a value that is only known at deploy time. The structure around it is checked; it is not. */
export declare class Unknown {
    readonly source: 'helm' | 'variable' | 'terraform' | 'sops' | 'kustomize';
    /** As written, to tell two unknowns apart. It may hold part of a secret: never print it. */
    readonly text: string;
    constructor(source: 'helm' | 'variable' | 'terraform' | 'sops' | 'kustomize', 
    /** As written, to tell two unknowns apart. It may hold part of a secret: never print it. */
    text: string);
}
/** A value as kubectl would send it. Values are shared between overlays and revisions, so nothing changes them. */
export type Value = null | boolean | number | string | Unknown | readonly Value[] | Mapping;
export interface Mapping {
    readonly [key: string]: Value;
}
export type Path = readonly (string | number)[];
export declare const startsWith: (path: Path, prefix: Path) => boolean;
export declare const isList: (value: unknown) => value is readonly Value[];
export declare const isMapping: (value: unknown) => value is Mapping;
/** Says that a mapping or list may get further entries at deploy time, from a Helm `include` for one. */
export declare function markOpen<T extends Mapping | readonly Value[]>(collection: T): T;
export declare const isOpen: (value: Value | undefined) => boolean;
/** Only known at deploy time, in whole or in some of its entries. */
export declare const mayGrow: (value: Value | undefined) => boolean;
export declare const openIf: <T extends Mapping | readonly Value[]>(condition: boolean, collection: T) => T;
export declare const entriesOf: (collection: Mapping | readonly Value[]) => [step: string | number, child: Value][];
/** What is written at `path`; undefined when nothing is. */
export declare function valueAt(root: Value | undefined, ...path: Path): Value | undefined;
/** True only when the field is certainly absent or null: nothing unknown or open on the way could supply it. */
export declare function lacks(root: Value | undefined, ...path: Path): boolean;
export declare function textAt(root: Value | undefined, ...path: Path): string | undefined;
/** The list at `path`, or an empty one. */
export declare function listAt(root: Value | undefined, ...path: Path): readonly Value[];
/** The mapping at `path`, or an empty one. */
export declare function mappingAt(root: Value | undefined, ...path: Path): Mapping;
/** `spec.data[0].remoteRef`, as messages name a field. */
export declare const fieldName: (path: Path) => string;
