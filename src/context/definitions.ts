import { catalogOf } from '../catalog/catalog';
import type { Release } from '../catalog/releases';
import { cached, groupBy } from '../collections';
import type { NotChecked, Site } from '../manifests/document';
import type { Sources } from '../manifests/sources';
import type { Resource } from '../resource';
import type { KindDefinition } from '../schema/definition';
import type { Settings } from '../settings';
import type { Context } from './context';
import type { Installation } from './deployment';

/** One CRD that a resource may meet. */
export interface Candidate {
  /** Undefined when these releases lack the kind. Chart values that change what is served are already applied. */
  readonly definition: KindDefinition | undefined;
  /** Oldest first. */
  readonly releases: readonly Release[];
  /** `nearest` stands in for a release that is newer than the catalog, so an unknown field is only a doubt. */
  readonly source: 'catalog' | 'nearest' | 'downloaded' | 'supplied' | 'cluster';
  /** The CRD, when it is in the repository. */
  readonly site?: Site;
}

export interface Definitions {
  /**
   * Newest first, one for each distinct CRD. The same array for every resource of a kind under one installation.
   * Empty when nothing defines the kind, as for a core Secret.
   */
  candidatesFor(resource: Resource): readonly Candidate[];
  readonly notChecked: readonly NotChecked[];
}

/** CRDs that the user has win over the catalog. */
export async function readDefinitions(_sources: Sources, _context: Context, _settings: Settings): Promise<Definitions> {
  const kept = new Map<Installation, Map<string, readonly Candidate[]>>();
  return {
    notChecked: [],
    candidatesFor: ({ operator, group, kind, installation }) =>
      cached(
        cached(kept, installation, () => new Map<string, readonly Candidate[]>()),
        `${group}/${kind}`,
        () => {
          if (!operator.upstream) return [];
          const catalog = catalogOf(operator.id);
          const groups = groupBy((installation.crdReleases ?? installation.releases).toReversed(), (release) =>
            catalog.definitionAt(group, kind, release),
          );
          return Array.from(groups, ([definition, releases]) => ({
            definition,
            releases: releases.toReversed(),
            source: releases.every((release) => catalog.nearestTo(release) === release) ? 'catalog' : 'nearest',
          }));
        },
      ),
  };
}
