import type { Site } from '../../manifests/document.js';
import type { Resource } from '../../resource.js';
import type { Snapshot } from '../../snapshot.js';
import type { Problem, Reporter } from '../rule.js';
type Check = (resource: Resource, report: Reporter, snapshot: Snapshot) => void;
/** How an operator's resources choose a version of a remote secret: one check for each way that can go wrong. */
export interface VersionPins {
    /** There is no version where the operator needs one. */
    readonly missing?: Check;
    /** A version is written, and the current one is read all the same. */
    readonly ignored?: Check;
    /** The provider rejects the version. */
    readonly invalid?: Check;
    /** There is no version where one is optional. */
    readonly unpinned?: Check;
}
export declare const unpinned: ({ title }: Resource, site: Site, advice: string) => Problem;
/** A label that the provider moves from version to version, so it pins nothing. */
export declare const isMovingLabel: (version: string) => boolean;
/** Asks for what would be read anyway. */
export declare const meansCurrent: (version: string) => boolean;
/** The form that AWS Secrets Manager gives its version ids. */
export declare const isUuid: (version: string) => boolean;
/** Whether a key that the operator does not know was meant to choose a version. */
export declare const namesVersion: (key: string) => boolean;
export {};
