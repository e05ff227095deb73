import type { Repository } from '../deploy/repository';
import type { ChartPulls } from '../deploy/settings';
import { fileOf } from '../manifests/document';
import { Field } from '../manifests/field';
import { mapScalars } from '../manifests/rewrite';
import { isMapping, Unknown, type Value, valueAt } from '../manifests/value';
import { directoryOf, resolveIn } from '../tree/paths';
import { perFile } from '../tree/source-file';
import type { ChartFiles } from './chart-files';
import type { HelmFailure, Helm } from './helm';
import type { LocalInstall } from './installs';
import { pull } from './pull';
import { someNamespace } from './pulled-output';
import type { RemoteChart } from './remote-charts';
import { type HelmOutput, renderInstall } from './render-install';
import { isKnown, isUsableLayer, valuesText } from './values';

export interface RenderedRemote {
  readonly remote: RemoteChart;
  readonly namespace: string | undefined;
  readonly result: HelmOutput | HelmFailure;
}

interface Context {
  readonly repository: Repository;
  readonly pulls: ChartPulls;
  readonly helm: Helm;
  readonly apiVersions: () => readonly string[];
}

const packed = perFile((archive): ChartFiles => ({ files: new Map([[archive.path, archive]]), aliases: new Map() }));

/** Pulls the chart of a HelmRelease, an Application or a kustomization, and renders it with its values. */
export async function renderRemote(remote: RemoteChart, context: Context): Promise<RenderedRemote> {
  const { repository, pulls, helm, apiVersions } = context;
  const { installer, location, file, version, name } = remote;
  const kustomizations = installer ? [] : kustomizationsAround(remote, repository);
  const namespace =
    kustomizations.map((each) => each.at('namespace').text).findLast(Boolean) ??
    remote.namespace ??
    location.route[0]?.namespace;
  const archive = await pull(remote, helm, pulls);
  if ('failure' in archive) return { remote, namespace, result: archive };

  const values = remote.values.map((layer) => layer.withValue(withStandIns(layer.value ?? null)));
  const install: LocalInstall = {
    directory: directoryOf(file.path),
    label: '',
    name,
    namespace: namespace ?? someNamespace,
    applier: remote.way.startsWith('Argo') ? location.route[0] : undefined,
    values: values.map((layer) => (isUsableLayer(layer.value ?? null) ? layer : layer.withValue(null))),
  };
  const isSpeculative =
    !values.every(({ value = null }) => isUsableLayer(value)) ||
    mayEditSecrets(valueAt(installer?.value, 'spec', 'postRenderers')) ||
    kustomizations.some((each) => mayAlterOutput(each, repository));
  const pulled = { file, isSpeculative, values, versions: new Map([['', version]]) };
  const result = await renderInstall(
    { install, chart: packed(archive), apiVersions, pulled },
    helm,
    repository.sources,
  );
  return { remote, namespace, result };
}

/** A single value that comes from a Secret or a template does not keep the rest from being rendered. */
const withStandIns = (layer: Value): Value =>
  isMapping(layer)
    ? mapScalars(layer, (scalar) => (isKnown(scalar) ? scalar : new Unknown('variable', '${UNKNOWN}')))
    : layer;

/** The kustomization with the `helmCharts`, and those that take it in on the way to the cluster. The innermost first. */
function kustomizationsAround({ file, location }: RemoteChart, { overlays }: Repository): Field[] {
  const own = directoryOf(file.path);
  const isOnTheWay = (each: string) =>
    each === location.directory || overlays.including(each).includes(location.directory);
  return [own, ...overlays.including(own).filter(isOnTheWay)]
    .sort((a, b) => overlays.including(b).length - overlays.including(a).length)
    .flatMap((directory) => overlays.kustomizations.get(directory) ?? [])
    .map(({ siteOf }) => Field.in(siteOf([]).document));
}

const editsSecrets = /secret|env|volumes|\$patch|remove/i;

const mayEditSecrets = (patches: Value | undefined): boolean => editsSecrets.test(valuesText(patches ?? null));

/** Kustomize's patches are not applied to a chart's output, so what they may change is only a doubt. */
function mayAlterOutput(kustomization: Field, { sources }: Repository): boolean {
  if (['namePrefix', 'nameSuffix', 'components', 'transformers'].some((key) => kustomization.at(key).isSet))
    return true;
  const directory = directoryOf(fileOf(kustomization.site).path);
  return ['patches', 'patchesStrategicMerge', 'patchesJson6902', 'replacements']
    .flatMap((key) => kustomization.at(key).items)
    .some((patch) => {
      const path = resolveIn(directory, patch.at('path').text ?? patch.text ?? '');
      return editsSecrets.test(sources.file(path ?? '')?.text ?? '') || mayEditSecrets(patch.value);
    });
}
