import { parseRelease } from '../../catalog/releases';
import { isChart } from '../../manifests/helm/charts';
import { typeNamesIn } from '../../manifests/type-names';
import { directoryOf, isWithin, resolveIn } from '../../tree/paths';
import { narrowedBy } from '../environments/location';
import { isRetired } from '../environments/side-folders';
import { type Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { valueIn } from './chart-values';
import type { Program, Programs } from './programs';
import type { ChartInstall, Use } from './use';
import { admits } from './versions';

/** A chart in the repository that is a copy of a program's, or that depends on one. */
export interface LocalChart<P extends Program> {
  readonly directory: string;
  readonly metadata: Field;
  readonly copyOf?: P;
  readonly dependencies: readonly Field[];
}

/** What `helm create` and people write in a chart of their own. */
const placeholderVersions = new Set(['0.0.1', '0.1.0', '1.0.0', '1.16.0']);

const publishesCharts = /chart-releaser|helm-gh-pages|\bhelm (?:push|package|cm-push)\b|\bcr (?:upload|package)\b/;

interface ValueSet {
  readonly layers: Field[];
  /** The values file that sets it apart from the others. */
  readonly file?: string;
}

const pathIn = (directory: string, name: string): string => resolveIn(directory, name) ?? name;

/** By directory. */
export function localCharts<P extends Program>(
  repository: Repository,
  programs: Programs<P>,
): Map<string, LocalChart<P>> {
  const { layout } = repository;
  const charts = new Map<string, LocalChart<P>>();
  for (const file of repository.chartFiles()) {
    if (!programs.namesChart(file) || isRetired(file.path)) continue;
    const directory = directoryOf(file.path);
    const metadata = layout.read(pathIn(directory, 'Chart.yaml'));
    if (!metadata) continue;
    const dependencies = [metadata, layout.read(pathIn(directory, 'requirements.yaml'))]
      .flatMap((each) => each?.at('dependencies').items ?? [])
      .filter((each) => programs.byChart(each.at('name').text ?? '', each.at('repository').text));
    const name = metadata.at('name').text ?? '';
    const named = dependencies.some((each) => each.at('name').text === name) ? undefined : programs.byChart(name);
    const isCopy = named?.distribution.chart?.name === name && isCopyOf(named, directory, metadata, repository);
    charts.set(directory, { directory, metadata, dependencies, copyOf: isCopy ? named : undefined });
  }
  return charts;
}

/** Many charts that only hold an operator's resources are named after it too. */
function isCopyOf({ distribution }: Program, directory: string, metadata: Field, { sources }: Repository): boolean {
  const version = parseRelease(metadata.at('appVersion').text ?? '');
  if (!version) return false;
  const templates = sources.scanned.filter(({ path }) => isWithin(path, pathIn(directory, 'templates')));
  const runs = (kind: string) => kind === 'Deployment' || kind === 'DaemonSet' || kind === 'CustomResourceDefinition';
  if (templates.length && !templates.some((file) => typeNamesIn(file).some(runs))) return false;
  const text = ['Chart.yaml', 'values.yaml'].map((name) => sources.file(pathIn(directory, name))?.text).join();
  if (distribution.namesakes?.test(text)) return false;
  return (
    !placeholderVersions.has(version) ||
    [...distribution.repositories, ...distribution.images.map((image) => `/${image}`)].some((name) =>
      text.includes(name),
    )
  );
}

/** The values that a chart may be installed with: those `given`, or else its own, alone and with each `values-NAME.yaml`. */
export function valueSetsOf(directory: string, repository: Repository, given?: readonly Field[]): ValueSet[] {
  const { layout } = repository;
  const own = [layout.read(pathIn(directory, 'values.yaml')) ?? []].flat();
  if (given) return [{ layers: [...own, ...given] }];
  const files = repository.valuesFilesOf(directory).flatMap((file) => {
    const layer = layout.read(file);
    return layer ? [{ layers: [...own, layer], file }] : [];
  });
  return [{ layers: own }, ...files];
}

/** What installing a local chart installs. Without `use`, nothing in the repository says how it is installed. */
export function usesIn<P extends Program>(
  chart: LocalChart<P>,
  use: ChartInstall | undefined,
  repository: Repository,
  follow: (dependency: ChartInstall) => Use<P>[],
): Use<P>[] {
  const { directory, metadata, copyOf, dependencies } = chart;
  const home = use?.location ?? repository.locationOf(pathIn(directory, 'Chart.yaml'));
  // The defaults of a chart that the repository only publishes say nothing of how anyone installs it.
  const isOnlyPublished = !use && repository.scripts().some(({ text }) => publishesCharts.test(text));
  const valueSets: ValueSet[] = isOnlyPublished
    ? [{ layers: [metadata.unknown] }]
    : valueSetsOf(directory, repository, use?.values);
  return valueSets.flatMap(({ layers, file }): Use<P>[] => {
    const common = { location: file ? narrowedBy(home, file) : home, tool: use?.tool };
    if (copyOf) {
      const byChart = copyOf.distribution.chart?.appVersionIsOther;
      const version = metadata.at(byChart ? 'version' : 'appVersion');
      const numbers = byChart ? 'chart' : 'release';
      return [{ ...common, way: 'vendored chart', program: copyOf, version, numbers, values: layers }];
    }
    return dependencies
      .filter((dependency) => isEnabled(dependency, layers))
      .flatMap((dependency) => {
        const name = dependency.at('name').text ?? '';
        const source = dependency.at('repository').text;
        const key = dependency.at('alias').text ?? name;
        const path = source ? /^file:\/\/(.*)/s.exec(source)?.[1] : `charts/${name}`;
        return follow({
          ...common,
          way: 'Chart.yaml dependency',
          chart: name,
          repository: source,
          directory: path && resolveIn(directory, path),
          version: lockedVersion(dependency, directory, repository),
          values: layers.map((layer) => (layer.entries.length ? layer.at(key) : layer)),
        });
      });
  });
}

/** The first of its conditions that the values hold decides. */
export const isEnabled = (dependency: Field, layers: readonly Field[]): boolean =>
  (dependency.at('condition').text ?? '')
    .split(',')
    .map((condition) => valueIn(layers, condition.trim().split('.'))?.flag)
    .find((flag) => flag !== undefined) ?? true;

/** A lock file narrows a range. One that the range no longer admits is stale. */
export function lockedVersion(dependency: Field, directory: string, { layout }: Repository): Field {
  const written = firstSet(dependency.at('version')) ?? dependency.at('name').as(undefined);
  if (parseRelease(written.text ?? '')) return written;
  const locked = ['Chart.lock', 'requirements.lock']
    .flatMap((name) => layout.read(pathIn(directory, name))?.at('dependencies').items ?? [])
    .find((each) => each.at('name').text === dependency.at('name').text)
    ?.at('version');
  return locked?.text && admits(written.text ?? '*', locked.text) ? locked : written;
}

/** A chart that Helm or Kustomize unpacked under `charts/` is installed through what asked for it. */
export function isUnpacked(directory: string, { sources, overlays }: Repository): boolean {
  const match = /^(?:(.*)\/)?charts\/[^/]+(?:\/[^/]+)?$/.exec(directory);
  if (!match) return false;
  const above = match[1] ?? '.';
  return isChart(sources, above) || overlays.kustomizations.get(above)?.fields.helmCharts !== undefined;
}
