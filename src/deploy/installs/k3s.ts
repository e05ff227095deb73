import type { SourceFile } from '../../tree/source-file';
import { firstSet } from '../../manifests/field';
import type { Repository } from '../repository';
import { setValue } from './chart-values';
import type { ChartInstall } from './use';

/** The HelmChart objects of k3s and RKE2. */
export function k3sCharts(repository: Repository, isRelevant: (file: SourceFile) => boolean): ChartInstall[] {
  return repository
    .manifests(['HelmChart'], isRelevant)
    .filter(({ manifest }) => manifest.group === 'helm.cattle.io')
    .map(({ field, location }) => {
      const spec = field.at('spec');
      return {
        way: 'HelmChart',
        tool: 'helm',
        chart: spec.at('chart').text ?? '',
        repository: spec.at('repo').text,
        version: firstSet(spec.at('version')) ?? spec.at('chart').as(undefined),
        values: [
          spec.at('values'),
          spec.at('valuesContent').parsed,
          ...spec.at('set').entries.map(([name, value]) => setValue(name, value)),
        ],
        location,
      };
    });
}
