import type { Overlays } from '../../manifests/kustomize/overlays.js';
import type { Sources } from '../../manifests/sources.js';
import type { NotChecked } from '../../tree/not-checked.js';
import type { SourceFile } from '../../tree/source-file.js';
import { Crd } from './crd.js';
/** The CRDs in a tree, parsed only when one is asked for. */
export declare class CrdIndex {
    #private;
    private readonly sources;
    private readonly overlays;
    private readonly skip;
    /** The files that may hold a CRD of any kind. */
    readonly files: readonly SourceFile[];
    constructor(sources: Sources, overlays: Overlays, skip: (entry: NotChecked) => void);
    filesFor(group: string, kind: string): readonly SourceFile[];
    /** A file's CRDs of one kind, as Kustomize patches leave them. */
    crdsIn(file: SourceFile, group: string, kind: string): readonly Crd[];
    /** Whether a kustomization that includes the file has a patch for some CRD. */
    mayBePatched(file: SourceFile): boolean;
}
