import type { SecretKinds } from '../catalog/secret-kinds.js';
import { Deployed } from '../deploy/deployed.js';
import type { Settings } from '../deploy/settings.js';
import type { Targets } from '../deploy/targets.js';
import type { Sources } from '../manifests/sources.js';
import type { Pinned } from '../releases/pinned.js';
import type { NotChecked } from '../tree/not-checked.js';
import type { SourceFile } from '../tree/source-file.js';
/** What Helm printed for one revision. */
export interface Rendering {
    /** The templates that printed a secret kind, or nearly. */
    readonly files: readonly SourceFile[];
    /** The templates of charts that rendered for every install. Their static reading no longer counts. */
    readonly replaced: ReadonlySet<SourceFile>;
    /** The paths of the other templates of charts that it tried. */
    readonly fellBack: ReadonlySet<string>;
    readonly notChecked: readonly NotChecked[];
    /** What these files printed, once for each install. */
    deployed(files: readonly SourceFile[]): Deployed[];
}
export declare function readRendering(sources: Sources, targets: Targets, pinned: Pinned, kinds: SecretKinds, settings: Settings): Promise<Rendering>;
