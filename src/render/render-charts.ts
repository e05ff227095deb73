import { availableParallelism } from 'node:os';
import type { SecretKinds } from '../catalog/secret-kinds';
import { isRetired } from '../deploy/environments/side-folders';
import { isUnpacked } from '../deploy/installs/local-chart';
import { Repository } from '../deploy/repository';
import type { Settings } from '../deploy/settings';
import { unread } from '../manifests/document';
import { Overlays } from '../manifests/kustomize/overlays';
import { Sources } from '../manifests/sources';
import { typeNamesIn, typeNamesInText } from '../manifests/type-names';
import { textAt } from '../manifests/value';
import { directoryOf, isScanned, isWithin, nameOf } from '../tree/paths';
import { SourceFile, withFiles } from '../tree/source-file';
import { cached, groupBy, unique, uniqueBy } from '../util/collections';
import { chartFiles, type ChartFiles, hasArchives, templatesOf } from './chart-files';
import { Helm } from './helm';
import {
  argumentsOf,
  assumedInstalls,
  configuredInstalls,
  declaredInstalls,
  hasUsableValues,
  installsCharts,
  type LocalInstall,
} from './installs';
import { type Printout, renderInstall } from './render-install';
import { valuesText } from './values';

interface RenderRequest {
  readonly sources: Sources;
  readonly settings: Settings;
  readonly kinds: SecretKinds;
  /** The API versions of secret kinds that are served where a chart is installed. */
  readonly apiVersionsAt: (chartFile: SourceFile) => readonly string[];
}

export interface Rendered {
  readonly install: LocalInstall;
  readonly chart: ChartFiles;
  readonly result: readonly Printout[] | { readonly failure: string };
}

export const printoutsByFile = (rendered: readonly Rendered[]): Map<SourceFile, Printout[]> =>
  groupBy(
    rendered.flatMap(({ result }) => ('failure' in result ? [] : result)),
    ({ file }) => file,
  );

/** How many charts deep Applications may install further Applications. */
const mostRounds = 16;

/** Renders each local chart that matters, once for each way in which the repository installs it. */
export async function renderCharts(request: RenderRequest): Promise<Rendered[]> {
  const helm = new Helm();
  try {
    return await new Rounds(request, helm).run();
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
    const [queue, first] = [fresh.entries(), this.#done.length];
    const work = async () => {
      for (const [index, install] of queue) {
        const chart = this.#chart(install.directory);
        const chartFile = chart.files.get('Chart.yaml');
        const apiVersions = () => (chartFile ? apiVersionsAt(chartFile) : []);
        const result = await renderInstall({ install, chart, apiVersions }, this.helm, sources);
        this.#done[first + index] = { install, chart, result };
      }
    };
    await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, work));
    return fresh.length > 0;
  }
}

function keyOf(install: LocalInstall): string {
  const { directory, label, name, namespace } = install;
  const { layers, flags } = argumentsOf(install);
  return JSON.stringify([directory, label, name, namespace, layers.map(valuesText), flags]);
}
