import { cached, groupBy, unique, uniqueBy } from '../../util/collections';
import { chartOf, isChart } from '../../manifests/helm/charts';
import type { Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { directoriesAbove, directoryOf, nameOf } from '../../tree/paths';
import type { Applier } from '../gitops/applier';
import { clusterFolderOf, endingStageOf, mayNameStage, stagesIn } from './names';

/** Where something in the repository ends up. */
export interface Location {
  /** Equal for things that are certainly applied together. */
  readonly unit: string;
  /** What is applied: the outermost overlay, the chart, or the file's directory. */
  readonly directory: string;
  /** What applies it, then what applies that, and so on. */
  readonly route: readonly Applier[];
  /** Where the first of those is itself, which is where its controller runs. */
  readonly home?: Location;
  /** Equal for things that are reached from one root, which may still send them to different clusters. */
  readonly root?: string;
  /** Equal for things that certainly share a cluster. */
  readonly cluster?: string;
  /** The nearest destination on the route. */
  readonly destination?: Applier['destination'];
  /** Paths and names that may tell its environment: the telling ones, then those that only hint. */
  readonly paths: readonly string[];
  readonly hints: readonly string[];
}

/** What locating needs to know of a manifest, or of a file that is none. */
export interface Origin {
  readonly file: string;
  readonly build?: Pick<NonNullable<Manifest['build']>, 'overlays' | 'entryPoint'>;
}

/** Follows manifests to the Applications and Flux Kustomizations that apply them, and those to their roots. */
export class Locator {
  readonly #byDirectory: ReadonlyMap<string | undefined, readonly Applier[]>;
  readonly #choosesFiles: boolean;
  readonly #found = new Map<Applier, readonly Location[]>();
  readonly #homes = new Map<Manifest, readonly Location[]>();
  readonly #following = new Set<Applier>();

  constructor(
    private readonly sources: Sources,
    appliers: readonly Applier[],
  ) {
    this.#byDirectory = groupBy(
      appliers.filter(({ entryPoint }) => entryPoint),
      (applier) => applier.entryPoint?.directory,
    );
    this.#choosesFiles = appliers.some(({ source }) =>
      ['include', 'exclude'].some((key) => source?.at('directory', key).isSet),
    );
  }

  /** One location for each way in which it is applied. Never empty. */
  locate(origin: Origin): Location[] {
    const own = unapplied(origin, this.sources);
    if (!this.#byDirectory.size) return [own];
    const applied = this.#appliersOf(origin, own.directory).flatMap((applier) => this.destinationsOf(applier));
    if (!applied.length || origin.file.endsWith('.tf')) return [own];
    return uniqueBy(applied, ({ unit }) => unit).map((each) => ({
      ...each,
      paths: unique([...own.paths, ...each.paths]),
      hints: [...own.hints, ...each.hints],
    }));
  }

  /** Equal for origins under one entry point that have the same locations. Cheap, since it is asked per resource. */
  keyOf({ file, build }: Origin): string {
    if (this.#choosesFiles || mayNameStage(nameOf(file))) return `${file}\0${build?.overlays.join() ?? ''}`;
    // Terraform applies its files, whatever applies their neighbours.
    return `${directoryOf(file)}\0${build?.overlays.join() ?? ''}\0${file.endsWith('.tf')}`;
  }

  /** Where an applier puts what it applies. Empty while its own route is being followed, or if no route fits it. */
  destinationsOf(applier: Applier): readonly Location[] {
    if (this.#following.has(applier)) return [];
    return cached(this.#found, applier, () => {
      this.#following.add(applier);
      const homes = cached(this.#homes, applier.manifest, () => this.locate(applier.manifest));
      this.#following.delete(applier);
      return homes.filter((home) => supplies(home, applier)).map((home) => destinationFrom(home, applier));
    });
  }

  #appliersOf({ file, build }: Origin, directory: string): readonly Applier[] {
    const entryPoint = build?.entryPoint;
    if (entryPoint) {
      const appliers = this.#byDirectory.get(entryPoint.directory) ?? [];
      // An entry point without overrides is known by its directory alone, on either side.
      const isSame = (each: Applier) =>
        entryPoint.overrides ? each.entryPoint === entryPoint : !each.entryPoint?.overrides;
      return appliers.filter(isSame);
    }
    const direct = this.#byDirectory.get(directory) ?? [];
    // A kustomization applies only what it lists.
    if (!build?.overlays.length && isKustomized(this.sources, directory)) return [];
    const whole = Boolean(build?.overlays.length) || isChart(this.sources, directory);
    const found = direct.filter((applier) => whole || applier.takes(file));
    for (const above of directoriesAbove(directory)) {
      if (isKustomized(this.sources, above)) break;
      const appliers = this.#byDirectory.get(above) ?? [];
      found.push(...appliers.filter((applier) => (whole ? applier.gitops.tool === 'flux' : applier.takes(file))));
    }
    return found;
  }
}

/** What a path alone says. */
export function unapplied({ file, build }: Origin, sources: Sources): Location {
  const overlays = build?.overlays ?? [];
  const directory = overlays.at(-1) ?? chartOf(file, sources.tree) ?? directoryOf(file);
  const cluster = clusterFolderOf(directory);
  const stages = stagesIn(nameOf(file));
  return {
    // Loose files such as `db-staging.yaml` and `db-prod.yaml` are applied one by one.
    unit: stages.length && !overlays.length ? `${directory} (${stages.join()})` : directory,
    directory,
    route: [],
    root: cluster,
    cluster,
    paths: [directory],
    hints: [...overlays, directoryOf(file), ...stages].filter((each) => each !== directory),
  };
}

/** Whether what applies an applier gives its variables these values: in so many words, or else by the look of its path. */
const supplies = ({ route: [parent], paths }: Location, { variables }: Applier): boolean =>
  [...(variables ?? [])].every(([name, value]) => {
    const written = parent?.spec.at('postBuild', 'substitute', name).text;
    return written === undefined ? paths.some((path) => path.split('/').includes(value)) : written === value;
  });

function destinationFrom(home: Location, applier: Applier): Location {
  const { manifest, entryPoint, destination } = applier;
  const name = applier.name.spelling ?? '';
  const { directory = home.directory } = entryPoint ?? {};
  const isRoot = !home.route.length;
  // Loose files in one folder are often applied to different clusters by hand.
  const homeCluster = isRoot ? (home.cluster ?? manifest.build?.overlays.at(-1) ?? manifest.file) : home.cluster;
  const root = home.root ?? home.unit;
  const cluster = destination ? destination.address : homeCluster;
  return {
    unit: `${directory} by ${[applier.namespace, name].filter(Boolean).join('/')} in ${cluster ?? root}`,
    directory,
    route: [applier, ...home.route],
    home,
    root,
    cluster,
    destination: destination ?? home.destination,
    paths: unique([
      ...(entryPoint ? [directory] : []),
      ...applier.labels,
      ...[name, nameOf(manifest.file)].flatMap(endingStageOf),
      ...home.paths,
    ]),
    hints: unique([...stagesIn(name), ...stagesIn(nameOf(manifest.file))]),
  };
}

const isKustomized = (sources: Sources, directory: string): boolean =>
  ['kustomization.yaml', 'kustomization.yml', 'Kustomization'].some((name) =>
    sources.file(directory === '.' ? name : `${directory}/${name}`),
  );

/** A location narrowed by a file that holds one environment's values, such as `values-staging.yaml`. */
export const narrowedBy = (location: Location, file: string): Location => ({
  ...location,
  unit: `${location.unit} with ${file}`,
  paths: [...location.paths, file],
});
