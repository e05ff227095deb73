import type { Path } from '../manifests/value.js';
import type { KindDefinition } from '../schema/definition.js';
import { type ReleasesFile } from './history-format.js';
import { type Release } from './releases.js';
/** What is recorded of one operator's releases. */
export interface Catalog extends ReleasesFile {
    /** The release itself if it is recorded; else the one that it is a prerelease of, or the nearest earlier one. */
    nearestTo(release: Release): Release;
    /** The kind as the release defines it, or as `nearestTo` it does. Equal CRDs are one object. */
    definitionAt(group: string, kind: string, release: Release): KindDefinition | undefined;
    /** The releases in which an API version has this field, oldest first. */
    releasesWithField(group: string, kind: string, version: string, path: Path): readonly Release[];
}
export declare const catalogOf: (operatorId: string) => Catalog;
/** A kind's file is read on first use. */
export declare function openCatalog(read: (fileName: string) => string): Catalog;
