import { secondsOf } from '../../util/go/duration';
import type { Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { asMapping, releasesSince, specOf } from './spec';

/** The field that keeps an edit from causing a sync, and the releases in which it does, if not all. */
export function syncBlockOf(resource: Resource): { path: Path; setting: string; releases?: string } | undefined {
  const { refreshPolicy, refreshInterval } = specOf(resource);
  if (refreshPolicy === 'CreatedOnce') return { path: ['refreshPolicy'], setting: 'refreshPolicy: CreatedOnce' };
  if (refreshPolicy === 'OnChange' || typeof refreshInterval !== 'string' || secondsOf(refreshInterval) !== 0)
    return undefined;
  return { path: ['refreshInterval'], setting: 'refreshInterval: 0', releases: releasesSince(resource, '0.11.0') };
}

/** In between, the operator tries to update an immutable Secret, and fails. */
const leavesImmutable = '<0.11.0 || >=0.19.1';

/** The field that keeps an edit from reaching a Secret that exists: a block on syncs, or an immutable target. */
export function freezeOf(resource: Resource): ReturnType<typeof syncBlockOf> {
  const block = syncBlockOf(resource);
  if (asMapping(specOf(resource).target).immutable !== true) return block;
  if (block) return { ...block, releases: undefined };
  return { path: ['target', 'immutable'], setting: 'immutable: true', releases: leavesImmutable };
}

/** The releases in which that is so. */
export function whenFrozen(resource: Resource): string | boolean {
  const freeze = freezeOf(resource);
  return freeze?.releases ?? freeze !== undefined;
}
