import { resolveIn } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { type Field, firstSet } from '../field';
import type { Repository } from '../repository';
import { valuesFile } from './chart-values';
import type { ChartUse } from './use';

/** `helmCharts` in a kustomization. */
export function kustomizeCharts(repository: Repository, isRelevant: (file: SourceFile) => boolean): ChartUse[] {
  const chartIn = (entry: Field, directory: string, home = 'charts') => {
    const name = entry.at('name').text ?? '';
    const file = (reference: Field) => valuesFile(reference, directory, repository.layout);
    const written = [...[entry.at('valuesFile')].filter((each) => each.isSet).map(file), entry.at('valuesInline')];
    return {
      way: 'Kustomize helmCharts',
      chart: name,
      repository: entry.at('repo').text,
      // With a repository and a version, Kustomize pulls that version whatever is unpacked.
      directory:
        entry.at('repo').isSet && entry.at('version').isSet ? undefined : resolveIn(directory, `${home}/${name}`),
      version: firstSet(entry.at('version')) ?? entry.at('name').as(undefined),
      values: [
        ...(entry.at('valuesMerge').text === 'merge' ? written.toReversed() : written),
        ...entry.at('additionalValuesFiles').items.map(file),
      ],
    };
  };
  return repository
    .kustomizations(['helmCharts'], isRelevant)
    .flatMap(({ field, location, directory }) =>
      field
        .at('helmCharts')
        .items.map((entry) => ({ ...chartIn(entry, directory, field.at('helmGlobals', 'chartHome').text), location })),
    );
}
