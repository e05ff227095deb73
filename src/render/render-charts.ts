import type { SecretKinds } from '../catalog/secret-kinds';
import { isRetired } from '../deploy/environments/side-folders';
import { isUnpacked, lockedVersion, valueSetsOf } from '../deploy/installs/local-chart';
import { Repository } from '../deploy/repository';
import type { Settings } from '../deploy/settings';
import { unread } from '../manifests/document';
import type { Field } from '../manifests/field';
import { Overlays } from '../manifests/kustomize/overlays';
import { Sources } from '../manifests/sources';
import { typeNamesIn, typeNamesInText } from '../manifests/type-names';
import { textAt } from '../manifests/value';
import { directoryOf, isScanned, isWithin, nameOf, pathTest } from '../tree/paths';
import { SourceFile, withFiles } from '../tree/source-file';
import { cached, groupBy, unique, uniqueBy } from '../util/collections';
import { mapConcurrently } from '../util/concurrency';
import { limits } from '../util/limits';
import { chartFiles, type ChartFiles, hasArchives, holdsDependency, templatesOf } from './chart-files';
import { type HelmFailure, Helm } from './helm';
import {
  argumentsOf,
  assumedInstalls,
  configuredInstalls,
  declaredInstalls,
  hasUsableValues,
  installsCharts,
  type LocalInstall,
} from './installs';
import { pull } from './pull';
import { chartTitle, isDownloaded, type RemoteChart, remoteCharts } from './remote-charts';
import { type Job, type HelmOutput, type Printout, renderInstall } from './render-install';
import { type RenderedRemote, renderRemote } from './render-remote';
import { valuesText } from './values';

interface RenderRequest {
  readonly sources: Sources;
  readonly repository: Repository;
  readonly settings: Settings;
  readonly kinds: SecretKinds;
  /** The API versions of secret kinds that are served where a chart is installed. */
  readonly apiVersionsAt: (chartFile: SourceFile) => readonly string[];
}

export interface Rendered {
  readonly install: LocalInstall;
  readonly chart: ChartFiles;
  readonly result: HelmOutput | HelmFailure;
}

export const printoutsByFile = (rendered: readonly Pick<Rendered, 'result'>[]): Map<SourceFile, Printout[]> =>
  groupBy(
    rendered.flatMap(({ result }) => ('failure' in result ? [] : result.printouts)),
    ({ file }) => file,
  );

/** How many charts deep Applications may install further Applications. */
const mostRounds = 16;

/** How many runs of Helm go on at once. */
const helmRuns = 4;

interface RenderedCharts {
  readonly local: readonly Rendered[];
  /** With `--pull-charts`: every remote chart, and those that were pulled whole. */
  readonly remote: readonly RemoteChart[];
  readonly pulled: readonly RenderedRemote[];
}

/** Renders each chart that matters, once for each way in which the repository installs it. */
export async function renderCharts(request: RenderRequest): Promise<RenderedCharts> {
  const helm = new Helm(request.settings.pullCharts ? limits.pullAllSeconds : limits.renderAllSeconds);
  try {
    const rounds = new Rounds(request, helm);
    return { local: await rounds.run(), ...(await rounds.runRemote()) };
  } finally {
    helm.close();
  }
}

/** A chart may print the Applications that install other charts, so rendering goes in rounds. */
class Rounds {
  readonly #done: Rendered[] = [];
  readonly #seen = new Set<string>();
  readonly #charts = new Map<string, ChartFiles>();

  constructor(
    private readonly request: RenderRequest,
    private readonly helm: Helm,
  ) {}

  async run(): Promise<Rendered[]> {
    const { config, side } = this.request.settings;
    await this.#renderAll(configuredInstalls(config, this.#repository(), side === 'head'));
    let unusable: LocalInstall[] = [];
    for (let round = 0; round < mostRounds; round++) {
      const repository = this.#repository();
      const assumed = new Set(
        this.#done.flatMap(({ install, chart }) => (install.isAssumed ? templatesOf(chart) : [])),
      );
      const declared = declaredInstalls(repository)
        .filter((install) => this.#matters(install))
        .map((install) => ({
          ...install,
          isAssumed: install.installer && assumed.has(install.installer.document.file),
        }));
      unusable = declared.filter((install) => !hasUsableValues(install));
      const usable = declared.filter((install) => !unusable.includes(install));
      if (!(await this.#renderAll(usable)) && !(await this.#renderAll(this.#assumed(repository, unusable)))) break;
    }
    await this.#renderAll(unusable);
    return this.#done;
  }

  /** Comes last, since local charts may print the Applications that install remote ones. */
  async runRemote(): Promise<Omit<RenderedCharts, 'local'>> {
    const { repository, settings, apiVersionsAt } = this.request;
    const { pullCharts: pulls, scope } = settings;
    if (!pulls) return { remote: [], pulled: [] };
    const templates = new Set(
      this.#done.flatMap(({ result, chart }) => ('failure' in result ? [] : templatesOf(chart))),
    );
    const current = templates.size ? this.#repository() : undefined;
    const remote = [
      ...remoteCharts(repository, () => true).filter(({ file }) => !templates.has(file)),
      ...(current ? remoteCharts(current, () => true).filter(({ file }) => templates.has(file)) : []),
    ];
    const inScope = pathTest(scope);
    const wanted = remote.filter(
      ({ parent, key, file, location }) =>
        !parent && this.#isReached(key) && (inScope(file.path) || inScope(location.directory)),
    );
    const pulled = await mapConcurrently(wanted, helmRuns, (each) =>
      renderRemote(each, { repository, pulls, helm: this.helm, apiVersions: () => apiVersionsAt(each.file) }),
    );
    return { remote, pulled };
  }

  #isReached(key: string): boolean {
    return this.request.settings.chartsReached?.has(key) ?? true;
  }

  /** The dependencies of a local chart that have to be pulled. */
  #missingDependencies(directory: string): Field[] {
    const { repository, settings } = this.request;
    if (!settings.pullCharts) return [];
    const { files } = this.#chart(directory);
    return ['Chart.yaml', 'requirements.yaml']
      .flatMap((name) => repository.layout.read(files.get(name)?.path)?.at('dependencies').items ?? [])
      .filter((each) => isDownloaded(each) && !holdsDependency([...files.keys()], each.at('name').text ?? ''));
  }

  /** The chart with those put where `helm dependency build` would put them. */
  async #withDependencies(install: LocalInstall): Promise<Pick<Job, 'chart' | 'pulled'> | HelmFailure> {
    const { repository, settings } = this.request;
    const { directory } = install;
    const chart = this.#chart(directory);
    const [file, missing] = [chart.files.get('Chart.yaml'), this.#missingDependencies(directory)];
    if (!settings.pullCharts || !file || !missing.length) return { chart };
    const [files, versions] = [new Map(chart.files), new Map<string, Field>()];
    for (const dependency of missing) {
      const [name = '', alias = name, source] = ['name', 'alias', 'repository'].map((key) => dependency.at(key).text);
      const version = lockedVersion(dependency, directory, repository);
      const archive = await pull({ way: '', chart: name, repository: source, version }, this.helm, settings.pullCharts);
      if ('failure' in archive) return { failure: `${chartTitle(name)} was not pulled: ${archive.failure}` };
      if (![...files.values()].includes(archive)) files.set(`charts/pulled-${versions.size}.tgz`, archive);
      versions.set(alias, version);
    }
    const values = valueSetsOf(directory, repository, install.values)[0]?.layers ?? [];
    return { chart: { ...chart, files }, pulled: { file, values, versions } };
  }

  /** The repository with the Applications and HelmReleases that were rendered so far in place of their templates. */
  #repository(): Repository {
    const { sources, settings } = this.request;
    const printouts = printoutsByFile(this.#done);
    const templates = unique(
      this.#done.flatMap(({ result, chart }) => ('failure' in result ? [] : templatesOf(chart))),
    );
    // New file objects, since what was worked out for a template is kept by its object.
    const readings = new Map(
      templates.map((template) => {
        const installers = (printouts.get(template) ?? []).filter(({ typeNames }) => typeNames.some(installsCharts));
        const file = SourceFile.of(template.path, installers.map(({ text }) => text).join('---\n'));
        return [file, { ...unread(), documents: installers.flatMap(({ documents }) => documents()) }];
      }),
    );
    const read = (file: SourceFile) => readings.get(file) ?? sources.read(file);
    const current = new Sources(withFiles(sources.tree, readings.keys()), read, settings.scope);
    return new Repository(current, new Overlays(current, false));
  }

  /** The charts that nothing installs. Those that may yet install the others come first, and alone. */
  #assumed(repository: Repository, unusable: readonly LocalInstall[]): LocalInstall[] {
    const installed = new Set(this.#done.map(({ install }) => install.directory));
    const claimed = new Set(unusable.map(({ directory }) => directory));
    const dependencies = new Set(this.#done.flatMap(({ chart }) => [...chart.files.values()]));
    const isLibrary = (file: SourceFile) =>
      textAt(repository.sources.read(file).documents[0]?.value, 'type') === 'library';
    const installs = repository
      .chartFiles()
      .filter((file) => nameOf(file.path) === 'Chart.yaml' && !isLibrary(file) && !dependencies.has(file))
      .map(({ path }) => directoryOf(path))
      .filter((chart) => !installed.has(chart) && !isRetired(chart) && !isUnpacked(chart, repository))
      .flatMap((chart) => assumedInstalls(chart, repository))
      .filter((install) => this.#matters(install));
    const parents = installs.filter(({ directory }) => this.#typeNames(directory).some(installsCharts));
    const unclaimed = (all: LocalInstall[]) => all.filter(({ directory }) => !claimed.has(directory));
    return [unclaimed(parents), parents, unclaimed(installs)].find(({ length }) => length) ?? [];
  }

  /** Whether it may print a secret resource, or install a chart that does. */
  #matters({ directory: chart, values }: LocalInstall): boolean {
    if (this.#missingDependencies(chart).length) return this.#isReached(chart);
    const named = [
      ...this.#typeNames(chart),
      ...values.flatMap(({ value = null }) => typeNamesInText(valuesText(value))),
    ];
    return (
      hasArchives(this.#chart(chart)) ||
      named.some((name) => installsCharts(name) || this.request.kinds.resembles(name))
    );
  }

  #typeNames(chart: string): string[] {
    const files = [...this.#chart(chart).files].filter(([path]) => isScanned(path) && !isWithin(path, 'crds'));
    return unique(files.flatMap(([, file]) => typeNamesIn(file)));
  }

  #chart(directory: string): ChartFiles {
    return cached(this.#charts, directory, () => chartFiles(directory, this.request.sources));
  }

  /** Says whether any was new. */
  async #renderAll(installs: readonly LocalInstall[]): Promise<boolean> {
    const fresh = uniqueBy(installs, keyOf).filter((install) => !this.#seen.has(keyOf(install)));
    for (const install of fresh) this.#seen.add(keyOf(install));
    const { sources, apiVersionsAt } = this.request;
    const rendered = await mapConcurrently(fresh, helmRuns, async (install): Promise<Rendered> => {
      const chart = this.#chart(install.directory);
      const chartFile = chart.files.get('Chart.yaml');
      const apiVersions = () => (chartFile ? apiVersionsAt(chartFile) : []);
      const whole = await this.#withDependencies(install);
      if ('failure' in whole) return { install, chart, result: whole };
      return { install, chart, result: await renderInstall({ ...whole, install, apiVersions }, this.helm, sources) };
    });
    this.#done.push(...rendered);
    return fresh.length > 0;
  }
}

function keyOf(install: LocalInstall): string {
  const { directory, label, name, namespace } = install;
  const { layers, flags } = argumentsOf(install);
  return JSON.stringify([directory, label, name, namespace, layers.map(valuesText), flags]);
}
