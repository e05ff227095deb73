import { type Release } from '../catalog/releases.js';
import type { Document } from '../manifests/document.js';
import { type FieldEdit } from '../manifests/edit.js';
import { type Mapping, type Path, type Value } from '../manifests/value.js';
import type { Resource } from '../releases/resource.js';
import type { Snapshot } from '../secrets/snapshot.js';
/** What the user said about resources that go to another operator. */
export interface HandOverRequest {
    /** Only the resources of this operator, by its id. `sops` stands for Secrets that SOPS has encrypted. */
    readonly from?: string;
    /** The name of a cluster-wide store that they are to read through, in place of new stores. */
    readonly into?: string;
    /** Writes the new stores, and converts nothing yet. */
    readonly storesOnly?: boolean;
    /** With `--decrypt`, an encrypted document as `sops` reads it. */
    readonly decrypted?: (document: Document) => Value;
}
export interface Destination {
    readonly apiVersion: string;
    readonly releases: readonly Release[];
    readonly snapshot: Snapshot;
    readonly request: HandOverRequest;
}
/** Collects what a conversion does to one resource. Paths are the built resource's; each edit goes to its writer. */
export declare class Rewrite {
    readonly resource: Resource;
    readonly destination: Destination;
    /** As it is deployed. In a hand-over, `resource` may be an earlier state of it. */
    readonly deployed: Resource;
    readonly edits: {
        readonly edit: FieldEdit;
        readonly path: Path;
    }[];
    /** Sentences that say what to look at. Any one makes the conversion one for review. */
    readonly doubts: string[];
    /** For a hand-over: the `metadata` and `spec` of new resources that take the place of one that cannot be edited. */
    readonly replacements: Mapping[];
    constructor(resource: Resource, destination: Destination, 
    /** As it is deployed. In a hand-over, `resource` may be an earlier state of it. */
    deployed?: Resource);
    reaches(range: string): boolean;
    /** The value at `path`, decrypted if SOPS has encrypted any of it. Only for what is not secret, such as a name. */
    plain(path: Path): Value | undefined;
    set(path: Path, value: Value): void;
    remove(path: Path): void;
    /** Only for a hand-over, which sees the resource without its patches. */
    move(path: Path, to: Path): void;
    /** As `move`. */
    copy(path: Path, to: Path): void;
    replace(path: Path, from: string, to: string, occurrence: number): void;
    /** Puts `lead` before the text at `path`, which is `old` and may come from a template or a variable. */
    prefix(path: Path, old: Value, lead: string): void;
}
