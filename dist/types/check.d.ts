import { type Change } from './change.js';
import type { Report } from './findings/finding.js';
import { type Judged } from './findings/judge.js';
import type { Options } from './options.js';
import type { Resource } from './resource.js';
import { type Snapshot } from './snapshot.js';
import { type Workspace } from './workspace.js';
/** A finished run, before it is put into words. Fixes and guides start from this. */
export interface Analysis {
    readonly workspace: Workspace;
    readonly head: Snapshot;
    readonly change: Change | undefined;
    /** The resources in the paths that were asked for, or built by an overlay there. */
    readonly resources: readonly Resource[];
    /** The problems in the paths that were asked for, less the suppressed ones. */
    readonly judged: readonly Judged[];
    readonly suppressed: readonly Judged[];
}
export declare const check: (options?: Options) => Promise<Report>;
export declare function analyse(workspace: Workspace): Promise<Analysis>;
