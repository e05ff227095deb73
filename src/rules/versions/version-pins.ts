import type { Operator } from '../../catalog/operator';
import type { Site } from '../../manifests/document';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import type { Problem, Reporter } from '../rule';

type PinCheck = (resource: Resource, report: Reporter, snapshot: Snapshot) => void;

/** How an operator's resources choose a version of a remote secret: one check for each way that can go wrong. */
export interface VersionPins {
  /** There is no version where the operator needs one. */
  readonly missing?: PinCheck;
  /** A version is written, and the current one is read all the same. */
  readonly ignored?: PinCheck;
  /** The provider rejects the version. */
  readonly invalid?: PinCheck;
  /** There is no version where one is optional. */
  readonly unpinned?: PinCheck;
}

export const unpinned = ({ title }: Resource, site: Site, advice: string): Problem => ({
  site,
  message: `${title} follows the current version of a remote secret, and the policy asks for a pin.`,
  advice,
});

const movingLabels = /^(latest(_enabled)?|current|previous|pending|AWS(CURRENT|PREVIOUS|PENDING))$/i;

/** A label that the provider moves from version to version, so it pins nothing. */
export const isMovingLabel = (version: string): boolean => movingLabels.test(version);

/** Asks for what would be read anyway. */
export const meansCurrent = (version: string): boolean => /^(|latest|AWSCURRENT)$/i.test(version);

/** The form that AWS Secrets Manager gives its version ids. */
export const isUuid = (version: string): boolean => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(version);

/** Whether a key that the operator does not know was meant to choose a version. */
export const namesVersion = (key: string): boolean => /ver[sio]{2,3}n|stage/i.test(key);

export interface WithVersionPins extends Operator {
  readonly versionPins?: VersionPins;
}

export const versionPinsOf = ({ versionPins = {} }: WithVersionPins): VersionPins => versionPins;
