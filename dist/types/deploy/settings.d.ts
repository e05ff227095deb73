import type { CrdDownload } from '../catalog/download.js';
import type { Operator } from '../catalog/operator.js';
import type { Release } from '../catalog/releases.js';
import type { SourceFile } from '../tree/source-file.js';
import type { ClusterState } from './cluster-state.js';
import type { Config } from './config.js';
import type { Checkouts } from './gitops/applier.js';
/** All that a revision is read with, besides its files. */
export interface Settings {
    /** The built-in ones, core Secrets and those from the config. */
    readonly operators: readonly Operator[];
    /** This revision's config. */
    readonly config: Config;
    /** From `--operator`, by operator id. The base revision uses them only where it has no pin of its own. */
    readonly releases: Readonly<Record<string, Release>>;
    /** Operators that are judged as after an upgrade, so the CRDs in the repository and the cluster no longer count. */
    readonly upgrading?: ReadonlySet<string>;
    readonly side: 'head' | 'base';
    /** From `--crds`. */
    readonly crdFiles: readonly SourceFile[];
    /** The files and directories that were asked for, from the root. */
    readonly scope: readonly string[];
    readonly checkouts?: Checkouts;
    readonly rendered: boolean;
    readonly render: boolean;
    readonly pullCharts?: ChartPulls;
    /** The keys of the remote charts to pull. Absent without a base, when all are pulled. */
    readonly chartsReached?: ReadonlySet<string>;
    readonly stores?: StoreRequest;
    readonly cluster?: ClusterState;
    readonly fetchCrds?: CrdDownload;
}
/** One for a run with `--pull-charts`, shared by base and head. */
export interface ChartPulls {
    /** The directory that keeps archives between runs. */
    readonly cache: string;
}
/** One for a run with `--store`, shared by base and head. */
export interface StoreRequest {
    /** Names of stores, and ids of operators. */
    readonly names: readonly string[];
}
