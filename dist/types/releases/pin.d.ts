import type { Operator } from '../catalog/operator.js';
import type { Release } from '../catalog/releases.js';
import type { GitOps } from '../deploy/gitops/gitops.js';
import type { Site } from '../manifests/document.js';
import type { Value } from '../manifests/value.js';
/** One place that says which release of an operator is installed. */
export interface Pin {
    readonly operator: Operator;
    /** One for an exact version, several for a range, none when it names the operator but no version we can read. */
    readonly releases: readonly Release[];
    /** As reports name it: "Flux HelmRelease", "--operator". */
    readonly way: string;
    /** The version as written. Absent for an option or the cluster. */
    readonly site?: Site;
    /** The values given to the operator's chart. */
    readonly values?: Value;
    /** The arguments of the operator's container, as `--name=value` or `--name`. For a chart, those its values cause. */
    readonly flags?: readonly string[];
    /** What it does about the operator's CRDs. Absent when it does not say, as with an image or an option. */
    readonly crds?: PinnedCrds;
}
export interface PinnedCrds {
    /** Undefined when the switch is a value that is not known. */
    readonly installed: boolean | undefined;
    /** The chart value that decides `installed`, when one is written. */
    readonly site?: Site;
    /** The kinds whose own switch leaves their CRD out, with where it is written. */
    readonly omitted?: ReadonlyMap<string, Site>;
    /** The releases that they come from, which an image override does not change. */
    readonly releases: readonly Release[];
    /** They carry `helm.sh/resource-policy: keep`, or sit in `crds/`, so Helm leaves them when the chart drops them. */
    readonly keptByHelm: boolean;
    /** They carry the sync option `Prune=false`. */
    readonly keptByArgo: boolean;
    /** How the chart itself is applied. */
    readonly gitops: GitOps;
}
/** An operator where one resource is deployed. The same object for all resources there, so work on it can be kept. */
export interface Installation {
    /** Oldest first. One when pinned; several for a range or rival pins; every recorded release when unknown. */
    readonly releases: readonly Release[];
    /** False when nothing says which release runs. */
    readonly known: boolean;
    readonly pins: readonly Pin[];
    /** API versions that chart values turn on or off against the release's own CRDs, as `group/version`. */
    readonly served?: Readonly<Record<string, boolean>>;
    /** False when a chart leaves the CRDs out, by its values or by default, and no other pin brings them. */
    readonly installsCrds: boolean;
    /**
     * The CRDs are taken to be those of the release. Where a chart leaves them out by default, its instructions apply
     * them with each upgrade; only values that switch them off suggest that they are managed apart.
     */
    readonly crdsFollow: boolean;
    /** The releases of the installed CRDs, when an image override or a pin of the CRDs alone sets them apart. */
    readonly crdReleases?: readonly Release[];
}
/** A move from one release to another between base and head. Downgrades count. A range stands for its newest release. */
export interface Bump {
    readonly operator: Operator;
    readonly from: Release;
    readonly to: Release;
    readonly pin: Pin;
    readonly basePin: Pin;
    /** Every pin at the head that made this move, `pin` first. */
    readonly pins: readonly Pin[];
}
