import { catalogOf } from '../../catalog/catalog';
import type { CrdDownload } from '../../catalog/download';
import type { Operator } from '../../catalog/operator';
import { compareReleases, type Release } from '../../catalog/releases';
import type { Upstream } from '../../catalog/upstream';
import { fileOf } from '../../manifests/document';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { definitionOf } from '../../schema/crd';
import type { KindDefinition } from '../../schema/definition';
import type { NotChecked } from '../../tree/not-checked';
import { SourceFile } from '../../tree/source-file';
import { cached, uniqueBy } from '../../util/collections';
import { messageOf } from '../../util/errors';
import type { Pin } from '../pin';

type Download = (group: string, kind: string) => KindDefinition | undefined;

export type Downloads = ReadonlyMap<Operator, ReadonlyMap<Release, Download>>;

/** The pinned releases that the catalog lacks. */
export interface Unrecorded {
  readonly downloads: Downloads;
  /** What the report says when the nearest release had to stand in for this one. */
  noteOn(operator: Operator, release: Release): NotChecked;
}

// Base and head share the options object, and so each download.
const attempts = new WeakMap<CrdDownload, Map<string, Promise<Download>>>();

export async function readUnrecorded(pins: readonly Pin[], options: CrdDownload | undefined): Promise<Unrecorded> {
  const downloads = new Map<Operator, Map<Release, Download>>();
  const failures = new Map<string, string>();
  const keyOf = (operator: Operator, release: Release) => `${operator.id} ${release}`;
  const pinned = pins.flatMap((pin) => releasesOf(pin).map((release) => ({ ...pin, release })));

  await Promise.all(
    uniqueBy(pinned, ({ operator, release }) => keyOf(operator, release)).map(async ({ operator, release }) => {
      const { upstream } = operator;
      if (!options || !upstream || catalogOf(operator.id).nearestTo(release) === release) return;
      const started = cached(attempts, options, () => new Map<string, Promise<Download>>());
      try {
        const download = await cached(started, keyOf(operator, release), () =>
          fetchRelease(upstream, release, options),
        );
        cached(downloads, operator, () => new Map<Release, Download>()).set(release, download);
      } catch (error) {
        failures.set(keyOf(operator, release), messageOf(error));
      }
    }),
  );

  return {
    downloads,
    noteOn(operator, release) {
      const catalog = catalogOf(operator.id);
      const isNewer = compareReleases(release, catalog.releases.at(-1) ?? release) > 0;
      const failure = failures.get(keyOf(operator, release));
      const site = pinned.find((pin) => pin.operator === operator && pin.release === release)?.site;
      return {
        file: site ? fileOf(site).path : operator.id,
        reason:
          `${operator.title} ${release} is ${isNewer ? 'newer than' : 'not in'} the catalog` +
          `${failure ? ` and its CRDs could not be downloaded (${failure})` : ''}, so its manifests were judged by ` +
          `the nearest release, ${catalog.nearestTo(release)}, and unknown fields are only warnings`,
      };
    },
  };
}

const releasesOf = ({ releases, crds }: Pin): readonly Release[] => crds?.releases ?? releases;

async function fetchRelease(upstream: Upstream, release: Release, options: CrdDownload): Promise<Download> {
  const { downloadCrds } = await import('../../catalog/download');
  const files = (await downloadCrds(upstream, release, options)).map((text) => SourceFile.of('crds.yaml', text));
  const definitions = new Map<string, KindDefinition>();
  for (const { documents, flaws } of files.map((file) => readYaml(file))) {
    if (flaws.some(({ rule }) => rule === 'invalid-yaml')) throw new Error('a file is not valid YAML');
    for (const definition of documents.flatMap(({ value }) => definitionOf(value) ?? [])) {
      cached(definitions, `${definition.group}/${definition.kind}`, () => definition);
    }
  }
  return (group, kind) => definitions.get(`${group}/${kind}`);
}
