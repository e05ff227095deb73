import type { SourceFile } from '../../tree/source-file.js';
import type { Document, FieldSite } from '../document.js';
import type { EntryPoint } from '../manifest.js';
import { type Mapping, type Path, type Value } from '../value.js';
export declare const kustomizationFile: RegExp;
/** A kustomization file, or the same settings on a Flux Kustomization or an Argo CD Application. */
export interface Kustomization {
    readonly directory: string;
    /** Where it is written. */
    readonly file: SourceFile;
    readonly fields: Mapping;
    /** Files and directories, from the root. */
    readonly resources: readonly string[];
    readonly components: readonly string[];
    /** Files that configure it, as opposed to its resources: patches, transformers and the like. */
    readonly inputs: readonly string[];
    /** The patch files that it applies under a `target`. */
    readonly targetedInputs: readonly string[];
    readonly siteOf: (path: Path) => FieldSite;
}
/** The path of a local file or directory that a kustomization names. */
export declare const localPath: (directory: string, reference: Value | undefined) => string | undefined;
export declare const kustomizationIn: (directory: string, document: Document) => Kustomization;
/** What a GitOps tool lays over the directory that it applies, if anything. */
export declare const overridesOf: (entryPoint: EntryPoint) => Kustomization | undefined;
