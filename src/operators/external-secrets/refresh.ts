import { secondsOf } from '../../util/go/duration';
import type { Path } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { releasesSince, specOf } from './spec';

/** The field that keeps an edit from causing a sync, and the releases in which it does, if not all. */
export function syncBlockOf(resource: Resource): { path: Path; setting: string; releases?: string } | undefined {
  const { refreshPolicy, refreshInterval } = specOf(resource);
  if (refreshPolicy === 'CreatedOnce') return { path: ['refreshPolicy'], setting: 'refreshPolicy: CreatedOnce' };
  if (refreshPolicy === 'OnChange' || typeof refreshInterval !== 'string' || secondsOf(refreshInterval) !== 0)
    return undefined;
  return { path: ['refreshInterval'], setting: 'refreshInterval: 0', releases: releasesSince(resource, '0.11.0') };
}
