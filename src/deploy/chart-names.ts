import { DryRun, type Visit } from '../manifests/chart-names/dry-run';
import { hasTemplatedNames, printingsOf, withNames } from '../manifests/chart-names/fill';
import { collectionOf, type ChartDatum, unsure } from '../manifests/chart-names/functions';
import { programOf } from '../manifests/chart-names/program';
import { agreedValue } from '../manifests/chart-names/values';
import type { Field } from '../manifests/field';
import { chartOf } from '../manifests/helm/charts';
import type { Manifest } from '../manifests/manifest';
import { type Mapping, Unknown, type Value, valueAt } from '../manifests/value';
import { resolveIn } from '../tree/paths';
import type { SourceFile } from '../tree/source-file';
import { cached, groupBy, lazy, unique, uniqueBy } from '../util/collections';
import type { Deployed } from './deployed';
import type { Location } from './environments/location';
import type { LocalCharts } from './local-charts';
import type { Repository } from './repository';

/** What prints each object of a target. Base and head share values, but not targets. */
const printings = new WeakMap<Location, Map<Mapping, () => readonly Visit[]>>();

/** Another reading of an object's document, such as a branch of its template, with the names of that object's install. */
export function namedLike({ target, value }: Deployed, reading: Manifest): Manifest {
  const visits = printings.get(target)?.get(value);
  return visits && hasTemplatedNames(reading) ? withNames(reading, visits()) : reading;
}

/** Works out the names in the templates of local charts, where the repository shows how a chart is installed. */
export class ChartNames {
  readonly #installs = lazy(() => groupBy(this.charts.installs(), ({ directory }) => directory));
  readonly #templates = lazy(() => {
    const { scanned, tree } = this.repository.sources;
    const templates = this.#installs().size ? scanned.filter(({ path }) => path.includes('templates/')) : [];
    return groupBy(templates, ({ path }) => chartOf(path, tree));
  });
  readonly #visits = new Map<Location, Map<SourceFile, readonly Visit[]>>();
  readonly #roots = new Map<Location, Map<string, ChartDatum>>();
  readonly #vocabularies = new Map<string, string>();

  constructor(
    private readonly repository: Repository,
    private readonly charts: LocalCharts,
  ) {}

  /** The object as each turn of a `range` around it names it, or else once. */
  named(manifest: Manifest, location: Location): Manifest[] {
    const { form, file } = manifest.document;
    const chart = form === 'helm' ? chartOf(file.path, this.repository.sources.tree) : undefined;
    if (chart === undefined || !this.#installs().has(chart)) return [manifest];
    const printed = lazy(() => {
      const ofLocation = cached(this.#visits, location, () => new Map<SourceFile, readonly Visit[]>());
      const run = new DryRun((name) => this.#defined(chart, name));
      const visits = cached(ofLocation, file, () => run.visits(programOf(file).steps, this.#rootOf(chart, location)));
      return printingsOf(manifest, visits);
    });
    const known = cached(printings, location, () => new Map<Mapping, () => readonly Visit[]>());
    known.set(manifest.value, () => printed().flat());
    if (!hasTemplatedNames(manifest)) return [manifest];
    const all = printed().map((printing) => {
      const named = withNames(manifest, printing);
      if (named !== manifest) known.set(named.value, () => printing);
      return named;
    });
    return uniqueBy(all, ({ name, namespace }) => `${namespace}/${name}`);
  }

  /** The templates that may print one of these names without spelling it. */
  templatesFor(names: Iterable<string>): SourceFile[] {
    const starts = unique(Array.from(names, (name) => name.split('-')[0] ?? name));
    return [...this.#installs()].flatMap(([chart, installs]) => {
      const templates = this.#templates().get(chart) ?? [];
      const vocabulary = cached(this.#vocabularies, chart, () => {
        const paths = [`${chart}/Chart.yaml`, `${chart}/values.yaml`, ...this.repository.valuesFilesOf(chart)];
        const texts = [...paths.map((path) => this.repository.sources.file(resolveIn('.', path) ?? '')), ...templates];
        const given = installs.map(({ name, values }) => JSON.stringify([name, values.map(({ value }) => value)]));
        return [...texts.map((file) => file?.text), ...given].join();
      });
      return starts.some((start) => vocabulary.includes(start)) ? templates : [];
    });
  }

  #defined(chart: string, name: string) {
    const definers = (this.#templates().get(chart) ?? []).filter(({ text }) => text.includes(`define "${name}"`));
    const [only, ...others] = definers.flatMap((file) => [programOf(file).defined.get(name) ?? []]);
    return others.length ? undefined : only;
  }

  #rootOf(chart: string, location: Location): ChartDatum {
    const ofLocation = cached(this.#roots, location, () => new Map<string, ChartDatum>());
    return cached(ofLocation, chart, () => {
      const installs = this.charts.installsAt(chart, location);
      const agreed = (field: 'name' | 'namespace') => {
        const [first, ...others] = unique(installs.map((install) => install[field]));
        return first === undefined || others.length || /[{$]/.test(first) ? unsure : first;
      };
      const sets = this.charts.valuesAt(chart, location).flatMap((layers) => this.#alternativesOf(chart, layers));
      const name = this.repository.layout.read(resolveIn(chart, 'Chart.yaml'))?.at('name').text;
      return collectionOf({
        Values: agreedValue(sets),
        Release: collectionOf({ Name: agreed('name'), Namespace: agreed('namespace') }),
        Chart: collectionOf({ Name: name ?? unsure }),
      });
    });
  }

  /** A values file such as `values-{{ .Values.stage }}.yaml` is one of those that the chart has. */
  #alternativesOf(chart: string, layers: readonly Field[]): (Value | undefined)[][] {
    const values = layers.map(({ value }) => value ?? undefined);
    const index = layers.findIndex((layer) => {
      const site = layer.value instanceof Unknown ? layer.site : undefined;
      const written = site && 'document' in site ? valueAt(site.document.value, ...site.path) : undefined;
      return written instanceof Unknown && /^values[-_.]\{\{[^/]*\}\}\.ya?ml$/.test(written.text);
    });
    const files = index < 0 ? [] : this.repository.valuesFilesOf(chart);
    if (!files.length) return [values];
    return files.map((file) => values.with(index, this.repository.layout.read(file)?.value ?? undefined));
  }
}
