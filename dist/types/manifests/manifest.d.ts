import type { Document, FieldSite, Part } from './document.js';
import { type Mapping, type Path } from './value.js';
/** What Kustomize did on the way from a document to a manifest. */
export interface Build {
    /** The directories of the kustomizations that it passed through, innermost first. The last one is applied. */
    readonly overlays: readonly string[];
    /** The entry point that the build started from, if something in the repository names one. */
    readonly entryPoint?: EntryPoint;
    /** The patches and kustomizations that wrote the field at `path` of the result, last first, then the original. */
    sitesThatWrote(path: Path): readonly [FieldSite, ...FieldSite[]];
}
/** A directory that a GitOps tool applies. */
export interface EntryPoint {
    readonly directory: string;
    /** Kustomize settings that the tool lays on top: a Flux Kustomization's `spec`, an Application's `source.kustomize`. */
    readonly overrides?: {
        readonly manifest: Manifest;
        readonly path: Path;
    };
}
/** A Kubernetes object of any kind as it will be applied: a document, with overlays on it if it has any. */
export declare class Manifest {
    readonly document: Document;
    readonly value: Mapping;
    readonly build?: Build | undefined;
    /** It is a patch, or a Kustomize base that no overlay here completes, so what it lacks may come from elsewhere. */
    readonly partial: boolean;
    /** The kustomization beside it does not list it, so it is probably not applied at all. */
    readonly unlisted: boolean;
    /** These four are empty when absent or unknown. The core group is empty too. */
    readonly apiVersion: string;
    readonly group: string;
    readonly version: string;
    readonly kind: string;
    /** These two are undefined when absent or unknown. */
    readonly name: string | undefined;
    readonly namespace: string | undefined;
    constructor(document: Document, value: Mapping, build?: Build | undefined, 
    /** It is a patch, or a Kustomize base that no overlay here completes, so what it lacks may come from elsewhere. */
    partial?: boolean, 
    /** The kustomization beside it does not list it, so it is probably not applied at all. */
    unlisted?: boolean);
    /** The file that declares it. */
    get file(): string;
    /** `ExternalSecret db`, as messages name it. */
    get title(): string;
    siteOf(path: Path, part?: Part): FieldSite;
    /** Every file that spells this field out, overridden or not. A wrong key has to be mended in each. */
    sitesOf(path: Path, part?: Part): FieldSite[];
}
/** Kept, so that the many comparisons of groups are between the same few strings. */
export declare const splitApiVersion: (apiVersion: string) => readonly [group: string, version: string];
export declare const manifestOf: (document: Document) => Manifest | undefined;
