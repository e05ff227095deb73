import type { SecretKinds } from '../catalog/secret-kinds.js';
import { Deployed } from '../deploy/deployed.js';
import type { Settings } from '../deploy/settings.js';
import type { Targets } from '../deploy/targets.js';
import type { Site } from '../manifests/document.js';
import { Manifest } from '../manifests/manifest.js';
import type { Sources } from '../manifests/sources.js';
import type { Path } from '../manifests/value.js';
import type { Pinned } from '../releases/pinned.js';
import type { NotChecked } from '../tree/not-checked.js';
import type { SourceFile } from '../tree/source-file.js';
import { type RemoteChart } from './remote-charts.js';
/** What Helm printed for one revision. */
export interface Rendering {
    /** The templates that printed a secret kind, or nearly. */
    readonly files: readonly SourceFile[];
    /** The templates of charts that rendered for every install. Their static reading no longer counts. */
    readonly replaced: ReadonlySet<SourceFile>;
    /** The files that stand for pulled charts. What those print may refer to names that the file does not spell. */
    readonly pulled: readonly SourceFile[];
    /** With `--pull-charts`, every remote chart, whether it was pulled or not. */
    readonly remote: readonly RemoteChart[];
    readonly ignored: readonly IgnoredValue[];
    /** The `originOf` what it tried to render and could not. */
    readonly fellBack: ReadonlySet<string>;
    readonly notChecked: readonly NotChecked[];
    /** What these files printed, once for each install. */
    deployed(files: readonly SourceFile[]): Deployed[];
    /** The install of a pulled chart that printed an object, or else the path of its file. */
    originOf(object: Manifest): string;
}
/** A reference to a Secret in the values of a pulled chart, which the chart does not print. */
export interface IgnoredValue {
    /** The same on base and head. */
    readonly id: string;
    readonly path: Path;
    readonly site: Site;
    /** The chart's version, if the change bumps it and leaves the value alone. */
    readonly bump?: Site;
}
export declare function readRendering(sources: Sources, targets: Targets, pinned: Pinned, kinds: SecretKinds, settings: Settings, base?: Rendering): Promise<Rendering>;
