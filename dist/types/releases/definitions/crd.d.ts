import type { Document, FieldSite } from '../../manifests/document.js';
import { Manifest } from '../../manifests/manifest.js';
import { type Mapping, type Path } from '../../manifests/value.js';
import type { KindDefinition } from '../../schema/definition.js';
/** One definition for each CRD value, so that base and head share the work on an unchanged file. */
export declare const definitionIn: (value: Mapping) => KindDefinition | undefined;
/** A CRD in a file. */
export declare class Crd {
    readonly manifest: Manifest;
    readonly definition: KindDefinition;
    constructor(manifest: Manifest, definition: KindDefinition);
    static among(manifests: readonly Manifest[], group: string, kind: string): Crd[];
    get site(): FieldSite;
    /** `CRD externalsecrets.external-secrets.io`, as messages name it. */
    get title(): string;
    /** The entry of an API version, or the `spec` of a CRD that lists none by that name. */
    versionPath(version: string): Path;
    schemaPath(version: string): Path;
    /** Whether a template decides if the version is served. */
    leavesOpen(version: string): boolean;
}
export declare const asWritten: (documents: readonly Document[]) => Manifest[];
