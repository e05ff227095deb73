import { type Config, configRoot } from '../run/config/config';
import type { Field } from '../manifests/field';
import type { Applier } from '../deploy/gitops/applier';
import { argoCharts } from '../deploy/installs/argocd';
import { fluxCharts } from '../deploy/installs/flux';
import { Programs } from '../deploy/installs/programs';
import type { ChartUse } from '../deploy/installs/use';
import type { Repository } from '../deploy/repository';
import { UsageError } from '../util/errors';
import { isChart } from '../manifests/helm/charts';
import { nameOf, resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { fileOf } from '../manifests/document';
import { Unknown, type Value } from '../manifests/value';
import { isKnown } from './values';

/** One way in which a local chart is installed. */
export interface Install {
  readonly chart: string;
  /** Completes "rendered ...". */
  readonly label: string;
  readonly name?: string;
  readonly namespace?: string;
  /** On top of the chart's own, the weakest first. */
  readonly values: readonly Value[];
  /** `--set` and `--set-string` arguments. */
  readonly parameters: readonly string[];
  /** The Argo CD Application that installs it. */
  readonly applier?: Applier;
  /** The file of the Application or HelmRelease. */
  readonly declaredIn?: SourceFile;
  /** Nothing says how the chart is installed, so whoever does it may give further values. */
  readonly isAssumed?: boolean;
}

export const installsCharts = (typeName: string): boolean => /^(?:Application(?:Set)?|HelmRelease)$/.test(typeName);

export function configuredInstalls(config: Config, { sources, layout }: Repository, mustExist: boolean): Install[] {
  const configPath = config.document?.file.path ?? '';
  const root = configRoot(configPath);
  return (config.charts ?? []).flatMap(({ path, values = [] }) => {
    const chart = resolveIn(root, path);
    if (chart === undefined || !isChart(sources, chart)) {
      if (!mustExist) return [];
      throw new UsageError(`${configPath}: \`charts\` names ${path}, which has no Chart.yaml. Check the path.`);
    }
    const layers = values.map((name) => {
      const file = [root, chart].map((from) => resolveIn(from, name) ?? '').find((each) => sources.file(each));
      if (file === undefined && mustExist) {
        throw new UsageError(`${configPath}: \`charts\` names the values file ${name}, which does not exist.`);
      }
      return layout.read(file)?.value ?? null;
    });
    return { chart, label: `with ${values.join(', ') || 'its own values'}`, values: layers, parameters: [] };
  });
}

/** The HelmReleases and Argo CD Applications that name a chart in the repository. */
export function declaredInstalls(repository: Repository): Install[] {
  const isLocal = (directory: string | undefined) => directory !== undefined && isChart(repository.sources, directory);
  return [
    ...fluxCharts(repository, new Programs([]), () => true).flatMap((use) =>
      isLocal(use.directory) ? fluxInstall(use) : [],
    ),
    ...argoCharts(repository, (_, directory) => isLocal(directory)).flatMap(argoInstall),
  ];
}

/** A chart with its own values, and with each environment's values file beside it. */
export function assumedInstalls(chart: string, repository: Repository): Install[] {
  // `tempo-values.yaml` is more often for a chart that this one installs.
  const files = repository.valuesFilesOf(chart).filter((file) => /(?:^|\/)values(?:[-_./][^/]+)$/.test(file));
  const common = { chart, parameters: [], isAssumed: true };
  if (!files.length) return [{ ...common, label: 'with its own values', values: [] }];
  return files.map((file) => ({
    ...common,
    label: `with ${nameOf(file)}`,
    values: [repository.layout.read(file)?.value ?? null],
  }));
}

const layersOf = (fields: readonly Field[]): Value[] => fields.map(({ value }) => value ?? null);

function fluxInstall({ directory, release, values }: ChartUse): Install[] {
  if (directory === undefined || !release) return [];
  const [name, target] = [release.at('metadata', 'name').text, release.at('spec', 'targetNamespace').text];
  return [
    {
      chart: directory,
      label: `for the HelmRelease ${name ?? 'that names it'}`,
      name: release.at('spec', 'releaseName').text ?? (target && name ? `${target}-${name}` : name),
      namespace: target ?? release.at('metadata', 'namespace').text,
      values: layersOf(values),
      declaredIn: fileOf(release.site),
      parameters: [],
    },
  ];
}

function argoInstall({ directory, location, values }: ChartUse): Install[] {
  const [applier] = location.route;
  const helm = applier?.source?.at('helm');
  if (directory === undefined || !applier || !helm) return [];
  // Parameters are the last layers. Helm gives them their types and reads the list indexes in their names.
  const parameters = helm.at('parameters').items;
  const layers = layersOf(values.slice(0, values.length - parameters.length));
  const isOptional = (layer: Value, index: number) =>
    layer instanceof Unknown &&
    helm.at('ignoreMissingValueFiles').flag &&
    helm.at('valueFiles', index).text !== undefined;
  return [
    {
      chart: directory,
      label: `for the Application ${applier.name.text ?? 'that names it'}`,
      name: helm.at('releaseName').text ?? applier.name.text,
      namespace: applier.namespace,
      values: [
        ...layers.filter((layer, index) => !isOptional(layer, index)),
        ...(isKnown(helm.at('parameters').value ?? null) ? [] : [new Unknown('helm', '')]),
      ],
      parameters: parameters.map(parameterOf),
      applier,
      declaredIn: applier.manifest.document.file,
    },
  ];
}

function parameterOf(parameter: Field): string {
  const value = parameter.at('value').spelling ?? '';
  const escaped = /^\{.*\}$/.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
  return `--set${parameter.at('forceString').flag ? '-string' : ''}=${parameter.at('name').text}=${escaped}`;
}
