import { type Field, firstSet } from '../../manifests/field';
import { chartOf } from '../../manifests/helm/charts';
import { Unknown } from '../../manifests/value';
import { rootOf } from '../../tree/checkouts';
import { narrowedBy } from '../environments/location';
import type { Applier } from '../gitops/applier';
import type { Repository } from '../repository';
import { setValues, throughValues, valuesFile } from './chart-values';
import { valueSetsOf } from './local-chart';
import type { ChartInstall } from './use';

/** The Helm sources of Applications and of what ApplicationSets generate. */
export function argoCharts(
  repository: Repository,
  isRelevant: (chart: string, directory?: string) => boolean,
): ChartInstall[] {
  return repository.appliers.flatMap((applier) => {
    const { manifest, source, entryPoint } = applier;
    if (!source || manifest.unlisted) return [];
    const url = source.at('repoURL').text;
    const directory = entryPoint?.directory;
    const chart = source.at('chart').text ?? directory ?? (url?.startsWith('oci://') ? url : undefined);
    if (chart === undefined || !isRelevant(chart, directory)) return [];

    const revision =
      (directory === undefined && firstSet(source.at('targetRevision'))) || source.at('chart').as(undefined);
    const values = valuesOf(applier, source.at('helm'), repository);
    const way = `Argo CD ${manifest.kind}`;
    const name = source.at('helm', 'releaseName').text ?? applier.name.text;
    const release = { installer: manifest, name, namespace: applier.namespace };
    return repository.locator.destinationsOf(applier).flatMap((location) => {
      const use = { ...release, way, chart, repository: url, directory, values, location, version: revision };
      // In a chart of Applications, the version is often one of that chart's values.
      const parent = revision.text === undefined && revision.isSet && chartOf(manifest.file, repository.sources.tree);
      if (!parent) return [use];
      const [, parentApplier] = location.route;
      const given = parentApplier?.source && valuesOf(parentApplier, parentApplier.source.at('helm'), repository);
      const filled = valueSetsOf(parent, repository, given)
        .map(({ layers, file }) => ({
          ...use,
          version: throughValues(revision, layers),
          location: file ? narrowedBy(location, file) : location,
        }))
        .filter(({ version }) => version !== revision);
      return filled.length ? filled : [use];
    });
  });
}

/** In Argo CD's order: files, then `valuesObject` or else `values`, then parameters. */
function valuesOf({ entryPoint, manifest }: Applier, helm: Field, { layout }: Repository): Field[] {
  const files = helm.at('valueFiles').items.map((file) => {
    // `$name/` is the root of another source of the Application, and `/` that of this one.
    const [, root, path] = /^(\$[\w-]+\/|\/)?(.*)$/s.exec(file.text ?? '') ?? [];
    const layer = valuesFile(
      file,
      root ? rootOf(entryPoint?.directory ?? manifest.file) : entryPoint?.directory,
      layout,
      path,
    );
    const isSkipped = layer.value instanceof Unknown && file.text && helm.at('ignoreMissingValueFiles').flag;
    return isSkipped ? file.as(null) : layer;
  });
  return [...files, firstSet(helm.at('valuesObject')) ?? helm.at('values').parsed, ...setValues(helm.at('parameters'))];
}
