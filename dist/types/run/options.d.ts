import type { CrdDownload } from '../catalog/download.js';
import type { ClusterAccess } from '../cluster/read-cluster.js';
/** What the CLI, the Action and the library pass in. */
export interface Options {
    /** The working directory by default. Paths in options and in the report are relative to it. */
    readonly cwd?: string;
    /** What to report on; `.` by default. Pins and bases are read from the whole repository. */
    readonly paths?: readonly string[];
    /** Manifests to judge in place of files. Implies `rendered`. */
    readonly input?: string | Uint8Array;
    /** Compare the work tree with this ref's merge base. */
    readonly base?: string;
    /** Compare the work tree with exactly this commit. */
    readonly baseCommit?: string;
    /** Judge what is staged for the next commit, in place of the work tree. */
    readonly staged?: boolean;
    /** By operator id, the release to judge the head against. It wins over every pin. */
    readonly operators?: Readonly<Record<string, string>>;
    /** Files or directories of CRDs that win over the catalog. */
    readonly crds?: readonly string[];
    /** The input is final: nothing in it is a placeholder or a patch. */
    readonly rendered?: boolean;
    /** Run `helm template` on local charts. */
    readonly render?: boolean;
    /** Download remote charts and render them too. Implies `render`. */
    readonly pullCharts?: boolean;
    /** Ask these stores whether the remote keys exist. Each is a store's name, or an operator's id. */
    readonly stores?: readonly string[];
    /** Read a live cluster too. */
    readonly cluster?: ClusterAccess;
    /** Read the CRDs of a release that the catalog lacks from the operator's GitHub repository. */
    readonly fetchCrds?: CrdDownload;
    /** The config file, when it is not `.secrets-preflight.yml` in the working directory or at the root. */
    readonly config?: string;
    /** Other checkouts, whose pins, stores and Secrets join those of this one. */
    readonly with?: readonly string[];
    /** Judge the change by the base's config and suppressions. */
    readonly trustBase?: boolean;
}
