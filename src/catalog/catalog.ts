import { readAsset } from '../assets';
import { cached } from '../collections';
import type { Path } from '../manifests/value';
import type { KindDefinition } from '../schema/definition';
import type { Release } from './releases';

/** What is recorded of one operator's releases. */
export interface Catalog {
  /** Oldest first. */
  readonly releases: readonly Release[];
  /** Chart version, without `v`, to the release that it installs. */
  readonly charts: Readonly<Record<string, Release>>;
  /** The kind as that release defines it; for a release that is not recorded, as the nearest earlier one does. */
  definitionAt(group: string, kind: string, release: Release): KindDefinition | undefined;
  /** The releases in which an API version has this field, oldest first. */
  releasesWithField(group: string, kind: string, version: string, path: Path): readonly Release[];
}

const catalogs = new Map<string, Catalog>();

export const catalogOf = (operatorId: string): Catalog =>
  cached(catalogs, operatorId, () => ({
    ...(JSON.parse(readAsset(`operators/${operatorId}/catalog/releases.json`)) as Pick<Catalog, 'releases' | 'charts'>),
    definitionAt: () => undefined,
    releasesWithField: () => [],
  }));
