import { type Config, configRoot } from '../deploy/config';
import type { Applier } from '../deploy/gitops/applier';
import type { ChartInstall } from '../deploy/installs/use';
import { LocalCharts } from '../deploy/local-charts';
import type { Repository } from '../deploy/repository';
import type { Field } from '../manifests/field';
import { isChart } from '../manifests/helm/charts';
import { Unknown, type Value } from '../manifests/value';
import { nameOf, resolveIn } from '../tree/paths';
import { UsageError } from '../util/errors';
import { isKnown, isUsableLayer } from './values';

/** An install of a local chart, as `helm template` is asked for it. */
export interface LocalInstall extends Pick<ChartInstall, 'name' | 'namespace' | 'installer' | 'values'> {
  readonly directory: string;
  /** Completes "rendered ...". */
  readonly label: string;
  /** The Argo CD Application that installs it. */
  readonly applier?: Applier;
  /** Nothing says how the chart is installed, so whoever does it may give further values. */
  readonly isAssumed?: boolean;
}

export const installsCharts = (typeName: string): boolean => /^(?:Application(?:Set)?|HelmRelease)$/.test(typeName);

export function configuredInstalls(
  config: Config,
  { sources, layout }: Repository,
  mustExist: boolean,
): LocalInstall[] {
  const configPath = config.document?.file.path ?? '';
  const root = configRoot(configPath);
  return (config.charts ?? []).flatMap(({ path, values = [] }) => {
    const chart = resolveIn(root, path);
    if (chart === undefined || !isChart(sources, chart)) {
      if (!mustExist) return [];
      throw new UsageError(`${configPath}: \`charts\` names ${path}, which has no Chart.yaml. Check the path.`);
    }
    const layers = values.flatMap((name) => {
      const file = [root, chart].map((from) => resolveIn(from, name) ?? '').find((each) => sources.file(each));
      if (file === undefined && mustExist) {
        throw new UsageError(`${configPath}: \`charts\` names the values file ${name}, which does not exist.`);
      }
      return layout.read(file) ?? [];
    });
    return { directory: chart, label: `with ${values.join(', ') || 'its own values'}`, values: layers };
  });
}

/** The HelmReleases and Argo CD Applications that name a chart in the repository. */
export const declaredInstalls = (repository: Repository): LocalInstall[] =>
  new LocalCharts(repository).installs().map((install) => {
    const { installer, location } = install;
    const applier = installer?.kind === 'HelmRelease' ? undefined : location.route[0];
    const [kind, name] = applier ? ['Application', applier.name.text] : ['HelmRelease', installer?.name];
    return { ...install, applier, label: `for the ${kind} ${name ?? 'that names it'}` };
  });

/** A chart with its own values, and with each environment's values file beside it. */
export function assumedInstalls(chart: string, repository: Repository): LocalInstall[] {
  // `tempo-values.yaml` is more often for a chart that this one installs.
  const files = repository.valuesFilesOf(chart).filter((file) => /(?:^|\/)values(?:[-_./][^/]+)$/.test(file));
  const common = { directory: chart, isAssumed: true };
  if (!files.length) return [{ ...common, label: 'with its own values', values: [] }];
  return files.map((file) => ({
    ...common,
    label: `with ${nameOf(file)}`,
    values: [repository.layout.read(file) ?? []].flat(),
  }));
}

/** The values files and flags for Helm, which gives parameters their types and reads the list indexes in their names. */
export function argumentsOf({ values, applier }: LocalInstall): { layers: Value[]; flags: string[] } {
  const parameters = applier?.source?.at('helm', 'parameters');
  const { items = [], value = null } = parameters ?? {};
  // Parameters are the last layers.
  const layers = values.slice(0, values.length - items.length).map((layer) => layer.value ?? null);
  return { layers: isKnown(value) ? layers : [...layers, new Unknown('helm', '')], flags: items.map(parameterOf) };
}

export const hasUsableValues = (install: LocalInstall): boolean => argumentsOf(install).layers.every(isUsableLayer);

function parameterOf(parameter: Field): string {
  const value = parameter.at('value').spelling ?? '';
  const escaped = /^\{.*\}$/.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
  return `--set${parameter.at('forceString').flag ? '-string' : ''}=${parameter.at('name').text}=${escaped}`;
}
