import { type Release } from '../catalog/releases.js';
import type { Mapping, Path, Value } from '../manifests/value.js';
import type { Resource } from '../resource.js';
import type { FieldEdit } from './edit.js';
export interface Destination {
    readonly apiVersion: string;
    readonly releases: readonly Release[];
}
/** Collects what a conversion does to one resource. Paths are the built resource's; each edit goes to its writer. */
export declare class Rewrite {
    readonly resource: Resource;
    readonly destination: Destination;
    /** Everywhere that its document is deployed. */
    readonly units: readonly string[];
    readonly edits: {
        readonly edit: FieldEdit;
        readonly path: Path;
    }[];
    /** Sentences that say what to look at. Any one makes the conversion one for review. */
    readonly doubts: string[];
    /** New resources that this one needs beside it. Those of one kind and name are written once. */
    readonly companions: Mapping[];
    constructor(resource: Resource, destination: Destination, 
    /** Everywhere that its document is deployed. */
    units: readonly string[]);
    reaches(range: string): boolean;
    set(path: Path, value: Value): void;
    remove(path: Path): void;
    /** Only for a resource that no patch touches. */
    move(path: Path, to: Path): void;
    replace(path: Path, from: string, to: string, occurrence: number): void;
}
