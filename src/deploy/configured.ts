import type { Path } from '../manifests/value';
import { directoryOf } from '../tree/paths';
import { cached, groupBy, unique } from '../util/collections';
import type { Config, DeploymentConfig, GitOpsConfig } from './config';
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

/** What the config says about releases and GitOps settings, by path. */
export class Configured {
  readonly top: Section;
  readonly environments: readonly Section[];
  readonly #patterns: readonly { section: Section; length: number; matches: (path: string) => boolean }[];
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
    this.#patterns = environments
      .flatMap(({ paths, section }) =>
        paths.map((path) => ({
          section,
          length: path.replace(/^\.\/|\/?\*.*$|\/$/g, '').length,
          matches: config.matcher([path]),
        })),
      )
      .sort((a, b) => b.length - a.length);
  }

  /**
   * The environments that a file is in at a location, each as a stack of sections, the strongest first. What is applied
   * decides before where the file lies, and a longer path before a shorter one. Equal paths are rival environments.
   */
  sectionsFor(location: Location, file: string): (readonly Section[])[] {
    if (!this.#patterns.length) return this.#topOnly;
    const tiers = [[location.directory], location.paths, [file], location.hints];
    const matching = tiers.map((paths) => this.#patterns.filter(({ matches }) => paths.some((path) => matches(path))));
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
    return stacks.map((stack) =>
      cached(this.#stacks, stack.map((section) => this.environments.indexOf(section)).join(), () => stack),
    );
  }
}
