import { Deployed } from '../deploy/deployed';
import { argoCharts } from '../deploy/installs/argocd';
import { mergedValues } from '../deploy/installs/chart-values';
import { fluxCharts } from '../deploy/installs/flux';
import { k3sCharts } from '../deploy/installs/k3s';
import { kustomizeCharts } from '../deploy/installs/kustomize-charts';
import { Programs } from '../deploy/installs/programs';
import type { ChartInstall } from '../deploy/installs/use';
import type { Repository } from '../deploy/repository';
import type { Targets } from '../deploy/targets';
import { partOf } from '../manifests/document';
import type { Field } from '../manifests/field';
import { Manifest } from '../manifests/manifest';
import { isMapping, type Mapping, type Path, valueAt } from '../manifests/value';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, lazy } from '../util/collections';

/** One layer of the values of a chart, in one place where the chart is installed. */
export class GivenValues extends Deployed {
  readonly #merged = lazy(() => mergedValues(this.install.values));

  constructor(
    manifest: Manifest,
    target: Deployed['target'],
    readonly install: ChartInstall,
  ) {
    super(manifest, target);
  }

  /** No stronger layer overrides the field, and none switches off what it belongs to. */
  isInForce(path: Path): boolean {
    const merged = this.#merged();
    const isOff = path.some((_, length) => valueAt(merged, ...path.slice(0, length), 'enabled') === false);
    return !isOff && valueAt(merged, ...path) === valueAt(this.value, ...path);
  }
}

interface ValuesSource {
  /** Matches the manifests in which it keeps values. Any file that is no manifest may hold some too. */
  readonly holder: RegExp;
  installs(repository: Repository): ChartInstall[];
}

const all = () => true;
const takesValues = ({ text }: SourceFile): boolean => text.includes('valuesF') && /ConfigMap|valuesFiles/.test(text);

const valuesSources: readonly ValuesSource[] = [
  { holder: /ConfigMap/, installs: (repository) => fluxCharts(repository, new Programs([]), takesValues) },
  { holder: /argoproj\.io/, installs: (repository) => argoCharts(repository, all) },
  { holder: /helmCharts/, installs: (repository) => kustomizeCharts(repository, all, all) },
  { holder: /valuesContent/, installs: (repository) => k3sCharts(repository, all) },
];

/** Values that stand apart from what installs the chart: in a file, a ConfigMap, `helmCharts`, or YAML inside a string. */
export class ValuesIndex {
  readonly #layers = new Map<ValuesSource, ReadonlyMap<SourceFile, readonly ValuesLayer[]>>();

  constructor(private readonly targets: Targets) {}

  /** The files that hold some. */
  get files(): SourceFile[] {
    return valuesSources.flatMap((source) => [...this.#layersOf(source).keys()]);
  }

  in(file: SourceFile): GivenValues[] {
    const isManifest = /^apiVersion:/m.test(file.text);
    return valuesSources
      .filter(({ holder }) => !isManifest || holder.test(file.text))
      .flatMap((source) => this.#layersOf(source).get(file) ?? [])
      .flatMap(({ manifest, install }) =>
        this.targets.at(install.location, manifest).map((target) => new GivenValues(manifest, target, install)),
      );
  }

  #layersOf(source: ValuesSource): ReadonlyMap<SourceFile, readonly ValuesLayer[]> {
    return cached(this.#layers, source, () => {
      const installs = source.installs(this.targets.repository);
      const layers = installs.flatMap((install) => install.values.flatMap((layer) => apartIn(install, layer)));
      return groupBy(layers, ({ manifest }) => manifest.document.file);
    });
  }
}

interface ValuesLayer {
  readonly install: ChartInstall;
  readonly manifest: Manifest;
}

function apartIn(install: ChartInstall, layer: Field): ValuesLayer[] {
  const { value } = layer;
  if (!isMapping(value)) return [];
  const { site } = layer;
  // What is written out in a HelmRelease or an Application is read with that.
  if (!('document' in site) || (site.path.length && install.installer)) return [];
  if (valueAt(site.document.value, ...site.path) !== value) return [];
  const document = site.path.length ? partOf(site.document, site.path, value) : site.document;
  return [{ install, manifest: new Manifest(document, withoutType(value)) }];
}

/** Some charts have a value named `kind`, which says what they make. */
const withoutType = (values: Mapping): Mapping => ('kind' in values ? { ...values, kind: null } : values);
