import { catalogOf } from '../../catalog/catalog';
import type { Release } from '../../catalog/releases';
import { groupBy } from '../../util/collections';
import type { Resource } from '../resource';
import { type Candidate, withServed } from './candidate';
import type { Downloads } from './unrecorded';

/** The CRDs that these releases ship for a resource's kind, newest first. */
export function shippedCandidates(resource: Resource, releases: readonly Release[], downloads: Downloads): Candidate[] {
  const { operator, group, kind, installation } = resource;
  if (!operator.upstream) return [];
  const catalog = catalogOf(operator.id);
  const shipped = releases.toReversed().map((release) => {
    const download = downloads.get(operator)?.get(release);
    if (download) return { release, definition: download(group, kind), source: 'downloaded' as const };
    const source = catalog.nearestTo(release) === release ? ('catalog' as const) : ('nearest' as const);
    return { release, definition: catalog.definitionAt(group, kind, release), source };
  });
  return Array.from(
    groupBy(shipped, ({ definition }) => definition),
    ([definition, alike]) => ({
      definition: definition && withServed(definition, (version) => installation.served?.[`${group}/${version}`]),
      releases: alike.map(({ release }) => release).reverse(),
      source: alike.some(({ source }) => source === 'nearest') ? 'nearest' : alike[0].source,
    }),
  );
}
