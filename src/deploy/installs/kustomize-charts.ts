import { resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { type Field, firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { valuesFile } from './chart-values';
import type { ChartInstall } from './use';

/** `helmCharts` in a kustomization. The values of a chart that is not `isKnown` are not read. */
export function kustomizeCharts(
  repository: Repository,
  isRelevant: (file: SourceFile) => boolean,
  isKnown: (chart: string, directory?: string) => boolean,
): ChartInstall[] {
  return repository.kustomizations(['helmCharts'], isRelevant).flatMap(({ field, location, directory }) =>
    field.at('helmCharts').items.flatMap((entry) => {
      const chart = entry.at('name').text ?? '';
      const home = field.at('helmGlobals', 'chartHome').text ?? 'charts';
      // With a repository and a version, Kustomize pulls that version whatever is unpacked.
      const unpacked =
        entry.at('repo').isSet && entry.at('version').isSet ? undefined : resolveIn(directory, `${home}/${chart}`);
      if (!isKnown(chart, unpacked)) return [];
      const file = (reference: Field) => valuesFile(reference, directory, repository.layout);
      const written = [...[entry.at('valuesFile')].filter((each) => each.isSet).map(file), entry.at('valuesInline')];
      return {
        way: 'Kustomize helmCharts',
        chart,
        repository: entry.at('repo').text,
        directory: unpacked,
        name: entry.at('releaseName').text,
        namespace: entry.at('namespace').text,
        version: firstSet(entry.at('version')) ?? entry.at('name').as(undefined),
        values: [
          ...(entry.at('valuesMerge').text === 'merge' ? written.toReversed() : written),
          ...entry.at('additionalValuesFiles').items.map(file),
        ],
        location,
      };
    }),
  );
}
