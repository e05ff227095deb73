import type { Guard } from '../manifests/document';
import type { Field } from '../manifests/field';
import { chartOf, isChart } from '../manifests/helm/charts';
import type { Manifest } from '../manifests/manifest';
import { entriesOf, isList, isMapping, lacks, mayGrow, valueAt } from '../manifests/value';
import { directoryOf, nameOf, resolveIn } from '../tree/paths';
import { groupBy, lazy } from '../util/collections';
import type { Location } from './environments/location';
import type { Applier } from './gitops/applier';
import { argoCharts } from './installs/argocd';
import { mergedValues, valueIn } from './installs/chart-values';
import { fluxCharts } from './installs/flux';
import { isEnabled, valueSetsOf } from './installs/local-chart';
import { Programs } from './installs/programs';
import type { ChartInstall } from './installs/use';
import type { Repository } from './repository';

/** The charts in the repository, with the values that each is installed with. */
export class LocalCharts {
  /** By the HelmReleases and Argo CD Applications that name one. */
  readonly installs = lazy(() => {
    const { repository } = this;
    const isLocal = (directory: string | undefined) =>
      directory !== undefined && isChart(repository.sources, directory);
    const fromGit = repository.appliers.some(({ gitops }) => gitops.tool === 'helm');
    return [
      ...(fromGit ? fluxCharts(repository, new Programs([]), () => true) : []),
      ...argoCharts(repository, (_, directory) => isLocal(directory)),
    ].filter((install): install is ChartInstall & { directory: string } => isLocal(install.directory));
  });
  readonly #byDirectory = lazy(() => groupBy(this.installs(), ({ directory }) => directory));

  constructor(private readonly repository: Repository) {}

  /** Those that a location stands for, or else all. */
  installsAt(chart: string, location: Location): readonly ChartInstall[] {
    const all = this.#byDirectory().get(chart) ?? [];
    const own = all.filter((install) => isBy(install, location.route[0]));
    return own.length ? own : all;
  }

  /** Each set of values that a chart may have at a location, as layers, the weakest first. */
  valuesAt(chart: string, location: Location): readonly (readonly Field[])[] {
    const parent = this.#parentOf(chart);
    if (parent) {
      const own = valueSetsOf(chart, this.repository, [])[0]?.layers ?? [];
      return this.valuesAt(parent.directory, location).map((layers) => [
        ...own,
        ...layers.map((layer) => (layer.entries.length ? layer.at(parent.key) : layer)),
      ]);
    }
    const installs = this.installsAt(chart, location);
    const sets = installs.length
      ? installs.flatMap(({ values }) => valueSetsOf(chart, this.repository, values))
      : valueSetsOf(chart, this.repository);
    return sets.map(({ layers }) => layers);
  }

  /** Whether Helm prints nothing of a template, with every set of values that it may have at a location. */
  switchOff({ file, document }: Manifest, location: Location): boolean {
    const chart = document.form === 'helm' ? chartOf(file, this.repository.sources.tree) : undefined;
    if (chart === undefined) return false;
    const { guards = [] } = document;
    // Whoever installs a chart from elsewhere may set a value that the chart's own files leave out.
    const isStated = ({ path }: Guard, layers: readonly Field[]) =>
      valueIn(layers, path) !== undefined || this.#byDirectory().has(chart);
    const parent = this.#parentOf(chart);
    const isOff = (directory: string, test: (layers: readonly Field[]) => boolean) =>
      this.valuesAt(directory, location).every((layers) => !layers.some(({ value }) => mayGrow(value)) && test(layers));
    return (
      (parent !== undefined && isOff(parent.directory, (layers) => !isEnabled(parent.dependency, layers))) ||
      (guards.length > 0 &&
        isOff(chart, (layers) => guards.some((guard) => isStated(guard, layers) && fails(guard, layers))))
    );
  }

  /** The chart that has this one in its `charts` folder, as a dependency. */
  #parentOf(chart: string): { directory: string; dependency: Field; key: string } | undefined {
    if (nameOf(directoryOf(chart)) !== 'charts') return undefined;
    const directory = directoryOf(directoryOf(chart));
    const metadata = this.repository.layout.read(resolveIn(directory, 'Chart.yaml'));
    if (!metadata) return undefined;
    const name = nameOf(chart);
    const dependency =
      metadata.at('dependencies').items.find((each) => each.at('name').text === name) ?? metadata.as({});
    return { directory, dependency, key: dependency.at('alias').text ?? name };
  }
}

const isBy = ({ installer, location }: ChartInstall, applier: Applier | undefined): boolean =>
  applier !== undefined &&
  (applier.source ? location.route[0] === applier : installer?.document === applier.manifest.document);

/** Go's idea of false: nothing, zero, or an empty string, list or mapping. */
function fails({ path, wanted }: Guard, layers: readonly Field[]): boolean {
  if (layers.some((layer) => layer.at(...path).value === undefined && !lacks(layer.value, ...path))) return false;
  const value = valueAt(mergedValues(layers), ...path);
  if (mayGrow(value)) return false;
  return (isList(value) || isMapping(value) ? entriesOf(value).length > 0 : Boolean(value)) !== wanted;
}
