import { readAsset } from '../util/assets';
import { cached } from '../util/collections';
import type { Path } from '../manifests/value';
import type { KindDefinition } from '../schema/definition';
import { type HistoryFile, historyFileName, type ReleasesFile } from './history-format';
import { KindHistory } from './kind-history';
import { compareReleases, type Release } from './releases';

/** What is recorded of one operator's releases. */
export interface Catalog extends ReleasesFile {
  /** The release itself if it is recorded; else the one that it is a prerelease of, or the nearest earlier one. */
  nearestTo(release: Release): Release;
  /** The kind as the release defines it, or as `nearestTo` it does. Equal CRDs are one object. */
  definitionAt(group: string, kind: string, release: Release): KindDefinition | undefined;
  /** The releases in which an API version has this field, oldest first. */
  releasesWithField(group: string, kind: string, version: string, path: Path): readonly Release[];
}

const catalogs = new Map<string, Catalog>();

export const catalogOf = (operatorId: string): Catalog =>
  cached(catalogs, operatorId, () => openCatalog((name) => readAsset(`operators/${operatorId}/catalog/${name}`)));

/** A kind's file is read on first use. */
export function openCatalog(read: (fileName: string) => string): Catalog {
  const recorded = JSON.parse(read('releases.json')) as ReleasesFile;
  const { releases, kinds } = recorded;
  const indexes = new Map(releases.map((release, index) => [release, index]));
  const indexOf = (release: Release): number =>
    cached(indexes, release, () => {
      const final = releases.indexOf(release.replace(/-.*/, ''));
      const earlier = releases.findLastIndex((each) => compareReleases(each, release) < 0);
      return Math.max(final, earlier, 0);
    });

  const histories = new Map<string, KindHistory>();
  const historyOf = (group: string, kind: string): KindHistory | undefined => {
    if (!Object.hasOwn(kinds, group) || !kinds[group]?.includes(kind)) return undefined;
    return cached(
      histories,
      historyFileName(group, kind),
      (name) => new KindHistory(group, kind, JSON.parse(read(name)) as HistoryFile, releases),
    );
  };

  return {
    ...recorded,
    nearestTo: (release) => releases[indexOf(release)] ?? release,
    definitionAt: (group, kind, release) => historyOf(group, kind)?.definitionAt(indexOf(release)),
    releasesWithField: (group, kind, version, path) => historyOf(group, kind)?.releasesWithField(version, path) ?? [],
  };
}
