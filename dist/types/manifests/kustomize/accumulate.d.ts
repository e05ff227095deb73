import type { Document, FieldSite } from '../document.js';
import type { Sources } from '../sources.js';
import { type Item } from './item.js';
import type { Kustomization } from './kustomization.js';
import type { Selection } from './step.js';
export interface Skipped {
    readonly site: FieldSite;
    readonly reason: string;
    readonly affected: readonly Item[];
    /** The operation of a JSON patch that does not apply. */
    readonly failed?: FieldSite;
    /** The build was given up at one of our limits. */
    readonly pastLimit?: boolean;
}
/** One run of Kustomize over a chosen set of files. Each directory is built once, however many overlays share it. */
export declare class Accumulator {
    #private;
    private readonly sources;
    private readonly kustomizations;
    /** The chosen files and every directory that includes one. */
    private readonly chosen;
    private readonly wanted;
    private readonly isRenamed;
    readonly selections: Selection[];
    readonly skipped: Skipped[];
    readonly visited: Set<Kustomization>;
    constructor(sources: Sources, kustomizations: ReadonlyMap<string, Kustomization>, 
    /** The chosen files and every directory that includes one. */
    chosen: ReadonlySet<string>, wanted: (document: Document) => boolean, isRenamed: (directory: string) => boolean);
    /** The items of a file, or what the kustomization in a directory produces. */
    itemsAt(path: string): readonly Item[];
    /** Adds a kustomization's resources to `given` and transforms them all, as a component does. */
    apply(kustomization: Kustomization, given: readonly Item[]): readonly Item[];
}
