import type { Path } from '../manifests/value.js';
import type { Constraint, KindDefinition, Schema } from '../schema/definition.js';
import type { Release } from './releases.js';
/** Where an operator publishes its CRDs, and what the generator cannot read from them. */
export interface Upstream {
    /** `owner/name` on GitHub. */
    readonly repository: string;
    /** What stands before a release in its tag. */
    readonly tagPrefix: string;
    /** Files, or directories ending in `/`, that hold the CRDs of current releases. The first to define a kind counts. */
    readonly crdPaths: readonly string[];
    readonly chart?: ChartSource;
    /** Each CEL rule in the project's own terms, by the digest that the generator prints for it. */
    readonly constraints?: Readonly<Record<string, Constraint>>;
    /** Where a CRD has no schema, the fields that the controller knows, by range of releases. */
    readonly controllerSchemas?: Readonly<Record<string, Schema>>;
    /** CRDs that the repository does not hold as YAML, by range of releases. */
    readonly unpublished?: Readonly<Record<string, KindDefinition>>;
    readonly storedValues?: readonly StoredValue[];
}
/** A value that the API server once filled in, that applying a manifest leaves in place, and that later releases fail on. */
export interface StoredValue {
    /** By kind, the field. */
    readonly fields: Readonly<Record<string, Path>>;
    readonly value: string;
    /** What to set instead. */
    readonly successor: string;
    /** The first release that fails on it. */
    readonly failsFrom: Release;
    /** Completes "From that release ...". */
    readonly consequence: string;
    /** What else to see to, as a sentence. */
    readonly caution: string;
}
/** How chart versions map to releases. */
export type ChartSource = 
/** Each release has a chart of its own version. */
{
    readonly from: 'release';
}
/** A Helm repository index on the default branch. */
 | {
    readonly from: 'index';
    readonly path: string;
} | {
    /** Each tag with this prefix holds one version of the chart in `directory`. */
    readonly from: 'tags';
    readonly tagPrefix: string;
    readonly directory: string;
    /** The chart value that names the release, where `appVersion` does not. */
    readonly releaseValue?: Path;
    /** Where it is not the operator's own. */
    readonly repository?: string;
};
