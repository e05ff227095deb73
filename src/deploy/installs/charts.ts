import { nameOf } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { unique } from '../../util/collections';
import type { Repository } from '../repository';
import { argoCharts } from './argocd';
import { listedCharts } from './chart-list';
import { fluxCharts } from './flux';
import { commandCharts } from './helm-commands';
import { helmfileCharts, isHelmfile } from './helmfile';
import { k3sCharts } from './k3s';
import { kustomizeCharts } from './kustomize-charts';
import { isUnpacked, type LocalChart, localCharts, usesIn } from './local-chart';
import { lastPart, type Program, type Programs } from './programs';
import { terraformCharts } from './terraform';
import type { ChartInstall, Use } from './use';

/** Every install of a program through a chart: its own, a copy of it, or a wrapper around it. */
export function chartUses<P extends Program>(repository: Repository, programs: Programs<P>): Use<P>[] {
  const local = localCharts(repository, programs);
  const folders = unique(Array.from(local.keys(), nameOf)).filter((name) => name !== '.');
  const isRelevant = (file: SourceFile) =>
    programs.namesChart(file) || folders.some((name) => file.text.includes(name));
  const localNames = new Set(Array.from(local.values(), ({ metadata }) => metadata.at('name').text));
  const isKnown = (chart: string, directory = '') =>
    local.has(directory) || localNames.has(lastPart(chart)) || programs.byChart(chart) !== undefined;
  const plainFiles = repository.plainFiles().filter(isRelevant);
  const direct = [
    ...fluxCharts(repository, programs, isRelevant),
    ...argoCharts(repository, (chart, directory) =>
      directory === undefined ? Boolean(programs.byChart(chart)) : local.has(directory),
    ),
    ...kustomizeCharts(repository, isRelevant, isKnown),
    ...terraformCharts(repository, isRelevant),
    ...k3sCharts(repository, isRelevant),
    ...commandCharts(repository, isRelevant),
    ...plainFiles.flatMap((file) =>
      isHelmfile(file) ? helmfileCharts(file, repository) : listedCharts(file, repository),
    ),
  ];

  const installed = new Set<LocalChart<P>>();
  const open = new Set<LocalChart<P>>();
  const install = (chart: LocalChart<P>, use?: ChartInstall): Use<P>[] => {
    if (open.has(chart)) return [];
    installed.add(chart);
    open.add(chart);
    const uses = usesIn(chart, use, repository, follow);
    open.delete(chart);
    return uses;
  };
  const follow = (use: ChartInstall): Use<P>[] => {
    const chart = local.get(use.directory ?? '') ?? [...local.values()].find((each) => isPublishedAs(each, use));
    return chart ? install(chart, use) : published(use, programs);
  };
  const uses = direct.flatMap(follow);
  // Wrappers come first, since they install the copies that they depend on.
  for (const chart of [...local.values()].sort((a, b) => b.dependencies.length - a.dependencies.length)) {
    if (!installed.has(chart) && !isUnpacked(chart.directory, repository)) uses.push(...install(chart));
  }
  return uses;
}

/** A chart of the repository's own may be installed from a registry, under the name of the program that it wraps. */
const isPublishedAs = <P extends Program>(
  { metadata, copyOf, dependencies }: LocalChart<P>,
  use: ChartInstall,
): boolean =>
  !copyOf &&
  metadata.at('name').text === lastPart(use.chart) &&
  metadata.at('version').text === use.version.text &&
  !dependencies.some((dependency) => dependency.at('version').text === use.version.text);

function published<P extends Program>(
  { chart, repository, directory, values, ...use }: ChartInstall,
  programs: Programs<P>,
): Use<P>[] {
  // The address of a packed chart ends in its name and version.
  const [, reference = chart, packed] =
    /^(.+?)(?:-(v?\d+\.\d+\.\d+[^/]*)\.tgz|:(v?\d[^/]*))$/.exec(chart)?.filter((part) => part !== undefined) ?? [];
  const program = programs.byChart(reference, repository);
  if (!program) return [];
  if (program.distribution.chart?.name !== lastPart(reference))
    return [{ ...use, program, numbers: 'other', isFallback: true }];
  const version = packed ? use.version.as(packed) : use.version;
  // A path that is not here may hold any chart of that name.
  const isFallback = use.isFallback || (directory !== undefined && !version.isSet);
  return [{ numbers: 'chart', ...use, program, values, version, isFallback }];
}
