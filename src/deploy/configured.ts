import type { Path } from '../manifests/value';
import { directoriesAbove, directoryOf, resolveIn } from '../tree/paths';
import { cached, groupBy, lazy, unique } from '../util/collections';
import { type Config, configRoot, type DeploymentConfig, type GitOpsConfig } from './config';
import type { Location } from './environments/location';

/** The top level of the config, or one of its `environments`. */
export interface Section {
  /** Tells it from the others, on base and head alike. Empty for the top level. */
  readonly name: string;
  /** By operator id, the release that it states, and where the section is in the config. */
  readonly operators: Readonly<Record<string, string>>;
  readonly path: Path;
  readonly gitops: GitOpsConfig;
}

interface PathPattern {
  readonly section: Section;
  readonly folder: string;
  readonly length: number;
  readonly matcher: () => (path: string) => boolean;
}

/** What the config says about releases and GitOps settings, by path. */
export class Configured {
  readonly top: Section;
  readonly environments: readonly Section[];
  /** By the folder at which a pattern's plain start ends, so that a path is tested only against those above it. */
  readonly #patterns: ReadonlyMap<string, readonly PathPattern[]>;
  readonly #topOnly: (readonly Section[])[];
  readonly #stacks = new Map<string, readonly Section[]>();

  constructor(config: Config) {
    const sectionOf = (name: string, written: DeploymentConfig, path: Path): Section => ({
      name,
      gitops: written.gitops ?? {},
      operators: written.operators ?? {},
      path,
    });
    this.top = sectionOf('', config, []);
    this.#topOnly = [[this.top]];
    const environments = (config.environments ?? []).map((written, index) => ({
      paths: written.paths,
      section: sectionOf(written.name ?? written.paths.join(), written, ['environments', index]),
    }));
    this.environments = environments.map(({ section }) => section);
    const root = configRoot(config.document?.file.path ?? '');
    const patterns = environments.flatMap(({ paths, section }) =>
      paths.map((path) => ({
        section,
        folder: resolveIn(root, path.replace(/[^/]*[*?[{(!\\].*$/s, '')) ?? '.',
        length: path.replace(/^\.\/|\/?\*.*$|\/$/g, '').length,
        matcher: lazy(() => config.matcher([path])),
      })),
    );
    this.#patterns = groupBy(patterns, ({ folder }) => folder);
  }

  /** The longest first, and then in the config's order. */
  #matching(paths: readonly string[]): PathPattern[] {
    const found = paths.flatMap((path) =>
      [path, ...directoriesAbove(path)]
        .flatMap((folder) => this.#patterns.get(folder) ?? [])
        .filter(({ matcher }) => matcher()(path)),
    );
    return unique(found).sort((a, b) => b.length - a.length || Number(a.section.path[1]) - Number(b.section.path[1]));
  }

  /**
   * The environments that a file is in at a location, each as a stack of sections, the strongest first. What is applied
   * decides before where the file lies, and a longer path before a shorter one. Equal paths are rival environments.
   */
  sectionsFor(location: Location, file: string): (readonly Section[])[] {
    if (!this.#patterns.size) return this.#topOnly;
    const tiers = [[location.directory], location.paths, [file], location.hints];
    const matching = tiers.map((paths) => this.#matching(paths));
    // Where no overlay is involved, the file itself is the more exact.
    const ranked = directoryOf(file) === location.directory && !location.route.length ? matching.slice(2) : matching;
    const [best] = groupBy(ranked.find((tier) => tier.length) ?? [], ({ length }) => length).values();
    const rivals = unique(best?.map(({ section }) => section) ?? []);
    const weaker = unique(
      ranked
        .flat()
        .filter(({ length }) => length < (best?.[0].length ?? 0))
        .map(({ section }) => section),
    ).filter((section) => !rivals.includes(section));
    if (!rivals.length) return this.#topOnly;
    const stacks = rivals.map((section) => [section, ...weaker, this.top]);
    return stacks.map((stack) => cached(this.#stacks, stack.map(({ path }) => path[1]).join(), () => stack));
  }
}
