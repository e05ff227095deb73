import { isMapping } from '../../manifests/value';
import { directoryOf, resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { narrowedBy } from '../environments/location';
import { Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { setValues, throughValues, valuesFile } from './chart-values';
import type { ChartInstall } from './use';

export const isHelmfile = (file: SourceFile): boolean => /^releases:/m.test(file.text);

/** The `releases` of a helmfile, once for each of its `environments` when the version is one of their values. */
export function helmfileCharts(file: SourceFile, repository: Repository): ChartInstall[] {
  const parts = repository.sources.read(file).documents.map((document) => Field.in(document));
  const directory = directoryOf(file.path);
  const location = repository.locationOf(file.path);
  const layersIn = (list: Field) =>
    list.items.map((entry) => (isMapping(entry.value) ? entry : valuesFile(entry, directory, repository.layout)));
  const defaults = parts.flatMap((part) => layersIn(part.at('values')));
  const environments = parts.flatMap((part) => part.at('environments').entries);
  const urls = new Map(
    parts.flatMap((part) => part.at('repositories').items).map((each) => [each.at('name').text, each.at('url').text]),
  );

  return parts
    .flatMap((part) => part.at('releases').items)
    .filter((release) => release.at('installed').flag !== false)
    .flatMap((release) => {
      const written = release.at('version');
      const chart = release.at('chart').text ?? (written.isSet ? release.at('name').text : undefined);
      if (!chart) return [];
      const use = {
        way: 'helmfile',
        tool: 'helm' as const,
        chart,
        repository: urls.get(chart.split('/')[0]),
        directory: chart.includes('://') ? undefined : resolveIn(directory, chart),
        version: throughValues(firstSet(written) ?? release.at('chart').as(undefined), defaults),
        values: [...layersIn(release.at('values')), ...setValues(release.at('set'))],
        location,
        isFallback: /(?:^|\/)bootstrap\b/.test(file.path),
      };
      if (!environments.length || !written.spelling?.includes('Values.')) return [use];
      return environments.map(([name, environment]) => ({
        ...use,
        version: throughValues(written, [...defaults, ...layersIn(environment.at('values'))]),
        location: narrowedBy(location, `environments/${name}`),
      }));
    });
}
