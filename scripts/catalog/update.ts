import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCatalog } from '../../src/catalog/catalog';
import { historyFileName } from '../../src/catalog/history-format';
import { compareReleases, type Release } from '../../src/catalog/releases';
import type { Upstream } from '../../src/catalog/upstream';
import { cached, groupBy, unique } from '../../src/util/collections';
import { messageOf } from '../../src/util/errors';
import type { Operator } from '../../src/catalog/operator';
import type { KindDefinition } from '../../src/schema/definition';
import { readRelease } from './read-release';
import type { ReleaseSource } from './source';
import { block, writeHistory } from './write-history';

export interface Update {
  readonly operator: Operator;
  readonly upstream: Upstream;
  /** Where the catalog is. */
  readonly directory: string;
  readonly source: ReleaseSource;
  /** Forget what is recorded and take every release of the source, those without a CRD too. */
  readonly replace: boolean;
}

export interface Added {
  readonly releases: readonly Release[];
  readonly charts: readonly string[];
  /** Older tags with no CRD at the paths that current releases use. */
  readonly passedOver: readonly Release[];
}

const emptyCatalog = JSON.stringify({ releases: [], charts: {}, kinds: {} });

/** Adds the releases and charts that the catalog lacks. It writes nothing unless all of them can be read. */
export function updateCatalog({ operator, upstream, directory, source, replace }: Update): Added {
  const catalog = openCatalog((name) => (replace ? emptyCatalog : readFileSync(join(directory, name), 'utf8')));
  const recordedKinds = Object.entries(catalog.kinds).flatMap(([group, kinds]) =>
    kinds.map((kind) => ({ group, kind })),
  );
  const definitions = new Map(
    catalog.releases.map((release) => [
      release,
      recordedKinds.flatMap(({ group, kind }) => catalog.definitionAt(group, kind, release) ?? []),
    ]),
  );

  const newest = catalog.releases.at(-1);
  const missing = source.releases.filter((release) => !definitions.has(release)).sort(compareReleases);
  for (const release of missing) {
    try {
      const found = readRelease(operator, upstream, release, source.crdFilesOf(release));
      if (found.length || !newest) definitions.set(release, found);
      else if (compareReleases(release, newest) > 0) throw new Error('no CRD is at the `crdPaths` of upstream.ts');
    } catch (error) {
      throw new Error(`${release}: ${messageOf(error)}`, { cause: error });
    }
  }

  const added = missing.filter((release) => definitions.has(release));
  const newCharts = Object.entries(source.charts).filter(
    ([chart, release]) => !(chart in catalog.charts) && definitions.has(release),
  );
  for (const [name, text] of filesOf(definitions, [...Object.entries(catalog.charts), ...newCharts])) {
    writeFileSync(join(directory, name), text);
  }
  return {
    releases: added,
    charts: newCharts.map(([chart]) => chart).sort(compareReleases),
    passedOver: missing.filter((release) => !definitions.has(release)),
  };
}

function filesOf(definitions: ReadonlyMap<Release, KindDefinition[]>, charts: [string, Release][]): [string, string][] {
  const releases = [...definitions.keys()].sort(compareReleases);
  const byFile = new Map<string, Map<Release, KindDefinition>>();
  for (const release of releases) {
    for (const definition of definitions.get(release) ?? []) {
      const name = historyFileName(definition.group, definition.kind);
      cached(byFile, name, () => new Map<Release, KindDefinition>()).set(release, definition);
    }
  }
  const kinds = [...groupBy([...definitions.values()].flat(), ({ group }) => group)]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([group, all]) => [group, JSON.stringify(unique(all.map(({ kind }) => kind)).sort())] as const);
  const chartLines = charts
    .sort(([a], [b]) => compareReleases(a, b))
    .map(([chart, release]) => [chart, `"${release}"`] as const);
  const index = block([
    ['kinds', block(kinds, '\t')],
    ['releases', JSON.stringify(releases, undefined, '\t').replaceAll('\n', '\n\t')],
    ['charts', block(chartLines, '\t')],
  ]);
  return [
    ...Array.from(byFile, ([name, history]): [string, string] => [name, writeHistory(history, releases)]),
    ['releases.json', `${index}\n`],
  ];
}
