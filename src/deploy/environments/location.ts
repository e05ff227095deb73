import type { Applier } from '../gitops/applier';
import type { Environment, Environments } from './environment';

/** Why an object is not applied. Each completes "It is not applied, because ...". */
export const whyLeftOut = {
  aside: 'it is in a folder of tests, examples, docs or archives',
  unlisted: 'its kustomization does not list it',
  excluded: 'its GitOps tool is told to skip it',
  dropped: 'this change stops applying it',
  off: 'the values of its chart switch it off',
} as const;

export type LeftOut = keyof typeof whyLeftOut;

/** What the repository shows of where something ends up. */
export interface Whereabouts {
  /** Equal for things that are certainly applied together. It is only ever compared, never read. */
  readonly unit: string;
  /** What is applied: the outermost overlay, the chart, or the file's directory. */
  readonly directory: string;
  /** What applies it, then what applies that, and so on. */
  readonly route: readonly Applier[];
  /** Where the first of those is itself, which is where its controller runs. */
  readonly home?: Location;
  readonly root?: string;
  readonly cluster?: string;
  /** The nearest destination on the route. */
  readonly destination?: Applier['destination'];
  /** Paths and names that may tell its environment: the telling ones, then those that only hint. */
  readonly paths: readonly string[];
  readonly hints: readonly string[];
  readonly leftOut?: LeftOut;
}

/** Where something in the repository ends up: a manifest, a kustomization, or the install of a chart. */
export class Location implements Whereabouts {
  readonly unit: string;
  readonly directory: string;
  readonly route: readonly Applier[];
  readonly home: Location | undefined;
  readonly root: string | undefined;
  readonly cluster: string | undefined;
  readonly destination: Applier['destination'];
  readonly paths: readonly string[];
  readonly hints: readonly string[];
  readonly leftOut: LeftOut | undefined;
  #environment: Environment | undefined;

  constructor(
    where: Whereabouts,
    readonly environments: Environments,
    private readonly configured: readonly string[] = [],
  ) {
    this.unit = where.unit;
    this.directory = where.directory;
    this.route = where.route;
    this.home = where.home;
    this.root = where.root;
    this.cluster = where.cluster;
    this.destination = where.destination;
    this.paths = where.paths;
    this.hints = where.hints;
    this.leftOut = where.leftOut;
  }

  get environment(): Environment {
    this.#environment ??= this.environments.of(this, this.configured);
    return this.#environment;
  }

  with(changes: Partial<Whereabouts>): Location {
    return new Location(Object.assign({}, this, changes), this.environments, this.configured);
  }
}

/** A location narrowed by a file that holds one environment's values, such as `values-staging.yaml`. */
export const narrowedBy = (location: Location, file: string): Location =>
  location.with({ unit: `${location.unit}\0${file}`, paths: [...location.paths, file] });
