import { type Context } from './context/context.js';
import { type Definitions } from './context/definitions.js';
import type { Flaw, NotChecked } from './manifests/document.js';
import { type Built, Overlays } from './manifests/kustomize/overlays.js';
import { Manifest } from './manifests/manifest.js';
import type { Rendering } from './render/rendering.js';
import { Sources } from './manifests/sources.js';
import { Deployed, Resource } from './resource.js';
import { SecretKinds } from './secret-kinds.js';
import type { Settings } from './settings.js';
import type { SourceFile, Tree } from './tree/source-file.js';
/** One revision of the repository, read. Base and head are each one of these. */
export interface Snapshot {
    readonly settings: Settings;
    readonly sources: Sources;
    readonly overlays: Overlays;
    readonly context: Context;
    readonly definitions: Definitions;
    readonly kinds: SecretKinds;
    /** The files that name a secret kind, or nearly. */
    readonly files: readonly SourceFile[];
    readonly resources: readonly Resource[];
    /** The other manifests in those files that may be meant as secret resources: near misses, and those without a type. */
    readonly others: readonly Manifest[];
    /** What Kustomize did to them. */
    readonly built: Built;
    /** What Helm printed, with `--render`. */
    readonly rendering: Rendering | undefined;
    readonly notChecked: readonly NotChecked[];
    resourcesOf(operatorId: string): readonly Resource[];
    /** What the readers noted in `files` for one rule. */
    flawsFor(rule: string): readonly Flaw[];
    /** The manifests of any kind in these files, as deployed. Parses them, so narrow the files first. */
    deployed(files: readonly SourceFile[]): Deployed[];
    /** For a rule to say what it could not check. */
    skip(entry: NotChecked): void;
}
export declare function readSnapshot(wholeTree: Tree, settings: Settings): Promise<Snapshot>;
