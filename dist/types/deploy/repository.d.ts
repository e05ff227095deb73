import { Field } from '../manifests/field.js';
import type { Overlays } from '../manifests/kustomize/overlays.js';
import type { EntryPoint, Manifest } from '../manifests/manifest.js';
import type { Sources } from '../manifests/sources.js';
import type { NotChecked } from '../tree/not-checked.js';
import type { SourceFile } from '../tree/source-file.js';
import type { Location } from './environments/location.js';
import { Locator } from './environments/locator.js';
import { type Applier, type Checkouts } from './gitops/applier.js';
import { Layout } from './gitops/layout.js';
/** A manifest or a kustomization in one place where it is applied. */
export interface Placed {
    readonly field: Field;
    readonly location: Location;
}
export interface PlacedManifest extends Placed {
    readonly manifest: Manifest;
}
interface PlacedKustomization extends Placed {
    readonly directory: string;
}
/** One revision, with the means to find things in it and to tell where they are applied. */
export declare class Repository {
    #private;
    readonly sources: Sources;
    readonly overlays: Overlays;
    readonly layout: Layout;
    readonly appliers: readonly Applier[];
    readonly entryPoints: readonly EntryPoint[];
    readonly locator: Locator;
    readonly notChecked: readonly NotChecked[];
    /** The files in which charts name themselves and their dependencies. */
    readonly chartFiles: () => SourceFile[];
    /** YAML that is not a manifest itself, though it may hold some. */
    readonly plainFiles: () => SourceFile[];
    readonly terraformFiles: () => SourceFile[];
    readonly scripts: () => SourceFile[];
    constructor(sources: Sources, overlays: Overlays, earlier?: Repository, checkouts?: Checkouts);
    /** The manifests of these kinds in the files that pass `test`, as overlays leave them. */
    manifests(kinds: readonly string[], test: (file: SourceFile) => boolean): PlacedManifest[];
    /** The kustomizations that have one of these fields and whose file passes `test`. */
    kustomizations(fields: readonly string[], test: (file: SourceFile) => boolean): PlacedKustomization[];
    /** In the order in which they take effect, so that an overlay comes after its Kustomize base. */
    innermostFirst(kustomizations: readonly PlacedKustomization[]): PlacedKustomization[];
    /** The values files of a chart's environments. */
    valuesFilesOf(chart: string): readonly string[];
    /** Where a file that is not a manifest, such as a helmfile, takes effect. */
    locationOf(file: string): Location;
}
export {};
