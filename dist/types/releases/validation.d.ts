import type { Settings } from '../deploy/settings.js';
import type { Path } from '../manifests/value.js';
import type { Violation } from '../schema/violation.js';
import type { NotChecked } from '../tree/not-checked.js';
import type { Candidate, Definitions } from './definitions/index.js';
import type { Resource } from './resource.js';
/** What is wrong with a resource, over all the CRDs that it may meet. */
export interface Verdict {
    readonly violations: readonly Violation[];
    /** The CRD that they were found with. */
    readonly candidate?: Candidate;
    /** Another release that the pins allow takes the resource. */
    readonly isAcceptedElsewhere?: boolean;
}
/** Input that is given as final is judged as `kubectl apply` would take it. */
export declare const isAppliedByKubectl: ({ target }: Resource, settings: Settings) => boolean;
/** A CRD that keeps unknown fields need not list all that its operator reads. */
export declare const isLoose: ({ version }: Resource, found: Violation, candidate: Candidate | undefined) => boolean;
/** Validates the resources of one revision, by the CRDs that each may meet. */
export declare class Validator {
    #private;
    private readonly definitions;
    private readonly settings;
    /** CRD rules that could not be run. It grows as resources are validated, so ask for it last. */
    readonly notChecked: NotChecked[];
    constructor(definitions: Definitions, settings: Settings);
    verdictOn(resource: Resource): Verdict;
    /**
     * Whether validation reports something at, under or above `path`, or a field that was meant for it. Other rules ask
     * this so that one mistake gives one finding.
     */
    isInvalidAt(resource: Resource, ...path: Path): boolean;
}
