import type { Resource } from '../resource';
import type { Snapshot } from '../snapshot';
import type { Fix } from './edit';

/**
 * The fix that moves a resource, and whatever refers to it, to the newest API version that its pinned release serves.
 * Undefined when there is none that can be right.
 */
export function conversionFix(_resource: Resource, _snapshot: Snapshot): Fix | undefined {
  return undefined;
}
