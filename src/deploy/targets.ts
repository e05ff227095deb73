import type { EntryPoint, Manifest } from '../manifests/manifest';
import { holdsToken, withTokensUnknown } from '../manifests/tokens';
import { cached } from '../util/collections';
import { debug } from '../util/debug';
import { ChartNames } from './chart-names';
import { Configured, type Section } from './configured';
import { Deployed } from './deployed';
import { type LeftOut, type Location, whyLeftOut } from './environments/location';
import { type Commands, commandsIn } from './gitops/commands';
import { gitOpsReader } from './gitops/settings';
import { LocalCharts } from './local-charts';
import type { Repository } from './repository';
import type { Settings } from './settings';
import { Target } from './target';

/** Tells where the manifests of one revision land, and whether they are applied at all. */
export class Targets {
  readonly configured: Configured;
  readonly charts: LocalCharts;
  readonly chartNames: ChartNames;
  readonly #commands: Commands;
  readonly #gitOpsAt: ReturnType<typeof gitOpsReader>;
  readonly #locations = new Map<EntryPoint | undefined, Map<string, readonly Location[]>>();
  readonly #targets = new Map<Location, Map<readonly Section[], Target>>();
  readonly #byLocations = new Map<readonly Location[], readonly Target[]>();

  constructor(
    readonly repository: Repository,
    private readonly settings: Settings,
  ) {
    this.configured = new Configured(settings.config);
    this.charts = new LocalCharts(repository);
    this.chartNames = new ChartNames(repository, this.charts);
    this.#commands = commandsIn(repository);
    this.#gitOpsAt = gitOpsReader(repository, this.#commands, settings.cluster);
  }

  /** Never empty. */
  of(manifest: Manifest): readonly Target[] {
    const { configured, repository } = this;
    const { file } = manifest;
    const known = cached(this.#locations, manifest.build?.entryPoint, () => new Map<string, readonly Location[]>());
    const key = repository.locator.keyOf(manifest) + (this.#commands.targets.has(file) ? file : '');
    const locations = cached(known, key, () => this.#locate(manifest));
    const find = () => locations.flatMap((location) => this.at(location, manifest));
    return configured.environments.length ? find() : cached(this.#byLocations, locations, find);
  }

  /** A location in each of the config's environments that takes the manifest. */
  at(location: Location, manifest: Manifest): Target[] {
    const bySections = cached(this.#targets, location, () => new Map<readonly Section[], Target>());
    return this.configured.sectionsFor(location, manifest.file).map((sections) => {
      const given = () => Object.assign({}, ...sections.map(({ gitops }) => gitops).reverse());
      const readGitOps = () => this.#gitOpsAt(location, manifest, given());
      return cached(bySections, sections, () => new Target(location, sections, readGitOps));
    });
  }

  /** The manifest in each place where it lands. */
  deploy(written: Manifest): Deployed[] {
    return this.of(written).flatMap((target) => {
      const leftOut = target.leftOut ?? (this.charts.switchOff(written, target) ? 'off' : undefined);
      if (leftOut) debug?.(written.file, `its ${written.kind} is not applied, because ${whyLeftOut[leftOut]}`);
      const isFinal = this.settings.rendered || (!leftOut && this.#appliesAsWritten(target, written));
      const named = this.chartNames.named(isFinal ? written : withTokensUnknown(written), target);
      return named.map((manifest) => new Deployed(manifest, target, leftOut));
    });
  }

  /** Why nothing in a file is applied, for findings on its text and not on an object. */
  leftOutAt(file: string): LeftOut | undefined {
    const { overlays, locator } = this.repository;
    const outermost = overlays.including(file).filter((directory) => !overlays.including(directory).length);
    const builds = outermost.length ? outermost.map((directory) => ({ overlays: [directory] })) : [undefined];
    const locations = builds.flatMap((build) => locator.locate({ file, build }));
    return locations.every(({ leftOut }) => leftOut) ? locations[0]?.leftOut : undefined;
  }

  /** A script that applies a file outweighs the name of its folder. */
  #locate(manifest: Manifest): readonly Location[] {
    return this.repository.locator.locate(manifest).map((location) => {
      const isNamed = this.settings.rendered || (location.leftOut && this.#commands.applying(location, manifest.file));
      return isNamed ? location.with({ leftOut: undefined }) : location;
    });
  }

  /** Whether a tool takes the text as it stands, so that no script or plugin can fill in a token first. */
  #appliesAsWritten({ route: [applier], location }: Target, { file, document }: Manifest): boolean {
    if (!applier) return document.form === 'terraform' || this.#commands.applying(location, file) !== undefined;
    return !applier.source?.at('plugin').isSet && !holdsToken(applier.manifest.document.file);
  }
}
