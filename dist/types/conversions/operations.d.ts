import { type Mapping, type Path, type Value } from '../manifests/value.js';
/** One operation of a JSON patch. */
export type Operation = {
    readonly op: 'add' | 'replace' | 'remove';
    readonly path: string;
    readonly value?: Value;
};
/** The JSON patch that turns one value into another. */
export declare function operationsBetween(before: Value | undefined, after: Value | undefined, at?: Path): Operation[];
/** The merge patch that does the same. Kustomize knows no schema of a custom resource, so it replaces lists whole. */
export declare function mergeBetween(before: Mapping, after: Mapping): Mapping;
/** A value as text can hold it. A `${VARIABLE}` means the same wherever it is written; no other unknown does. */
export declare function spelled(value: Value): Value;
