import type { Location } from '../deploy/environments/location';
import { argoCharts } from '../deploy/installs/argocd';
import { fluxCharts } from '../deploy/installs/flux';
import { kustomizeCharts } from '../deploy/installs/kustomize-charts';
import { isEnabled, isUnpacked, lockedVersion, valueSetsOf } from '../deploy/installs/local-chart';
import { lastPart, Programs } from '../deploy/installs/programs';
import type { ChartInstall } from '../deploy/installs/use';
import { withVariables } from '../deploy/installs/variables';
import { LocalCharts } from '../deploy/local-charts';
import type { Repository } from '../deploy/repository';
import { fileOf } from '../manifests/document';
import type { Field } from '../manifests/field';
import { isPlainName } from '../manifests/field-names';
import { isChart } from '../manifests/helm/charts';
import { directoryOf } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { lazy } from '../util/collections';
import { holdsDependency } from './chart-files';

/** An install of a chart that is not in the repository. */
export interface RemoteChart extends ChartInstall {
  /** The same on base and head. The dependencies of one chart share it, since Helm renders them together. */
  readonly key: string;
  /** The file that asks for the install. */
  readonly file: SourceFile;
  /** For a dependency, the directory of the local chart that has it, and its name there. */
  readonly parent?: { readonly directory: string; readonly alias: string };
}

/** The remote charts of HelmReleases, Applications, `helmCharts` and local charts, in the files that pass `isRelevant`. */
export function remoteCharts(repository: Repository, isRelevant: (file: SourceFile) => boolean): RemoteChart[] {
  const isRemote = (directory?: string) => directory === undefined || !isChart(repository.sources, directory);
  const direct = [
    ...fluxCharts(repository, new Programs([]), isRelevant).filter(({ installer }) => installer && !installer.partial),
    ...argoCharts(repository, (_, directory) => directory === undefined),
    ...kustomizeCharts(repository, isRelevant, (_, directory) => isRemote(directory)),
  ].filter(({ chart, directory, location }) => chart && isRemote(directory) && isApplied(location));
  const installs = direct.flatMap((install) =>
    withVariables({ field: install.version, location: install.location }, repository).map(({ field, location }) => ({
      ...install,
      version: field,
      location,
      key: [install.name ?? install.chart, install.namespace, location.unit].join('\0'),
      file: install.installer?.document.file ?? fileOf(install.version.site),
    })),
  );
  return [...installs, ...remoteDependencies(repository, isRelevant)];
}

/** As messages name it. Its address may hold a password. */
export const chartTitle = (chart: string): string =>
  isPlainName(lastPart(chart)) ? `the remote chart ${lastPart(chart)}` : 'a remote chart';

const isApplied = ({ leftOut }: Location): boolean => !leftOut;

/** Whether a dependency comes from a chart repository or a registry. */
export const isDownloaded = (dependency: Field): boolean => /^(?!file:)./.test(dependency.at('repository').text ?? '');

function remoteDependencies(repository: Repository, isRelevant: (file: SourceFile) => boolean): RemoteChart[] {
  const charts = new LocalCharts(repository);
  return repository.chartFiles().flatMap((file) => {
    if (!file.text.includes('repository') || !isRelevant(file)) return [];
    const directory = directoryOf(file.path);
    const location = repository.locationOf(file.path);
    if (!isApplied(location) || isUnpacked(directory, repository)) return [];
    const paths = lazy(() => {
      const prefix = directory === '.' ? 'charts/' : `${directory}/charts/`;
      return [...repository.sources.tree.keys()].flatMap((path) =>
        path.startsWith(prefix) ? `charts/${path.slice(prefix.length)}` : [],
      );
    });
    const valueSets = lazy(() => {
      const installs = charts.installs().filter((install) => install.directory === directory);
      const sets = installs.flatMap(({ values }) => valueSetsOf(directory, repository, values));
      return (sets.length ? sets : valueSetsOf(directory, repository)).map(({ layers }) => layers);
    });
    const dependencies = repository.layout.read(file.path)?.at('dependencies').items.filter(isDownloaded) ?? [];
    return dependencies.flatMap((dependency) => {
      const chart = dependency.at('name').text ?? '';
      if (holdsDependency(paths(), chart)) return [];
      const alias = dependency.at('alias').text ?? chart;
      return valueSets()
        .filter((layers) => isEnabled(dependency, layers))
        .map((layers) => ({
          way: 'Chart.yaml dependency',
          chart,
          repository: dependency.at('repository').text,
          version: lockedVersion(dependency, directory, repository),
          values: layers,
          location,
          key: directory,
          file,
          parent: { directory, alias },
        }));
    });
  });
}
