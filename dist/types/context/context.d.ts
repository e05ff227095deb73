import type { NotChecked } from '../manifests/document.js';
import type { Overlays } from '../manifests/kustomize/overlays.js';
import type { EntryPoint, Manifest } from '../manifests/manifest.js';
import type { Sources } from '../manifests/sources.js';
import type { Settings } from '../settings.js';
import type { Bump, Deployment, Pin } from './deployment.js';
import { Pinned } from './pinned.js';
/** What one revision of the repository says is deployed, and how. */
export interface Context {
    /** The pins in force, which reports list. */
    readonly pins: readonly Pin[];
    /** What the cluster runs, whatever the repository says. Empty without a cluster. */
    readonly livePins: readonly Pin[];
    readonly entryPoints: readonly EntryPoint[];
    readonly notChecked: readonly NotChecked[];
    readonly pinned: Pinned;
    /** Never empty. */
    deploymentsOf(manifest: Manifest): readonly Deployment[];
}
export declare function readContext(sources: Sources, overlays: Overlays, settings: Settings): Promise<Context>;
export declare const bumpsBetween: (base: Context, head: Context) => Bump[];
