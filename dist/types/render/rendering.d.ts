import type { Context } from '../context/context.js';
import { Deployed } from '../resource.js';
import type { SecretKinds } from '../secret-kinds.js';
import type { Settings } from '../settings.js';
import type { SourceFile } from '../tree/source-file.js';
import type { NotChecked } from '../manifests/document.js';
import type { Sources } from '../manifests/sources.js';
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
export declare function readRendering(sources: Sources, context: Context, kinds: SecretKinds, settings: Settings): Promise<Rendering>;
