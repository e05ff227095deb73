import { chartOf, isChart } from '../../manifests/helm/charts';
import type { Overlays } from '../../manifests/kustomize/overlays';
import type { Manifest } from '../../manifests/manifest';
import type { Sources } from '../../manifests/sources';
import { isTerraform } from '../../manifests/terraform/read-terraform';
import { Unknown } from '../../manifests/value';
import { directoriesAbove, directoryOf, isWithin, nameOf } from '../../tree/paths';
import { perFile } from '../../tree/source-file';
import { cached, groupBy, unique, uniqueBy } from '../../util/collections';
import type { Applier } from '../gitops/applier';
import type { Layout } from '../gitops/layout';
import { Environments } from './environment';
import { type LeftOut, Location } from './location';
import { clusterFolderOf, endingStageOf, mayNameStage, stagesIn } from './names';
import { isAside } from './side-folders';

/** What locating needs to know of a manifest, or of a file that is none. */
export interface Locatable {
  readonly file: string;
  readonly build?: Pick<NonNullable<Manifest['build']>, 'overlays' | 'entryPoint'>;
  readonly unlisted?: boolean;
}

// https://argo-cd.readthedocs.io/en/stable/user-guide/directory/#skipping-file-rendering
const hasSkipMarker = perFile(({ text }) => text.includes('+argocd:skip-file-rendering'));

/** Follows manifests to the Applications and Flux Kustomizations that apply them, and those to their roots. */
export class Locator {
  readonly environments: Environments;
  readonly #byDirectory: ReadonlyMap<string | undefined, readonly Applier[]>;
  readonly #choosesFiles: boolean;
  /** An applier's path is only known at deploy time, so it may apply anything. */
  readonly #hasUnseenPaths: boolean;
  readonly #found = new Map<Applier, readonly Location[]>();
  readonly #homes = new Map<Manifest, readonly Location[]>();
  readonly #following = new Set<Applier>();

  constructor(
    private readonly sources: Sources,
    private readonly overlays: Overlays,
    private readonly layout: Layout,
    appliers: readonly Applier[],
    /** The base revision's locator. What an applier reached there, and none reaches now, counts as not applied. */
    private readonly earlier?: Locator,
  ) {
    this.environments = new Environments(layout);
    this.#byDirectory = groupBy(
      appliers.filter(({ entryPoint }) => entryPoint),
      (applier) => applier.entryPoint?.directory,
    );
    this.#choosesFiles = appliers.some(({ source }) =>
      ['include', 'exclude'].some((key) => source?.at('directory', key).isSet),
    );
    this.#hasUnseenPaths = appliers.some(
      ({ source, spec, entryPoint }) => !entryPoint && (source ?? spec).at('path').value instanceof Unknown,
    );
  }

  /** One location for each way in which it is applied. Never empty. */
  locate(object: Locatable): Location[] {
    const links = object.build ? [] : this.sources.linksTo(object.file);
    if (!links.length) return this.#locateAt(object);
    // A link applies the same file once more, from its own folder.
    const all = [object, ...links.map(({ path }) => ({ file: path }))].flatMap((each) => this.#locateAt(each));
    return uniqueBy(all, ({ unit }) => unit);
  }

  #locateAt(object: Locatable): Location[] {
    const own = this.byPath(object);
    const offered =
      this.#byDirectory.size && !isTerraform(object.file) ? this.#appliersOver(object, own.directory) : [];
    const taking = offered.filter((applier) => this.#takes(applier, object, own.directory));
    const reached = taking.flatMap((applier) => this.destinationsOf(applier));
    if (!reached.length) {
      const refusing = offered.filter((applier) => !taking.includes(applier));
      const leftOut = this.#whyLeftOut(object, refusing);
      return [leftOut ? own.with({ leftOut }) : own];
    }
    const applied = reached.filter(({ leftOut }) => !leftOut);
    return uniqueBy(applied.length ? applied : reached, ({ unit }) => unit).map((each) =>
      each.with({ paths: unique([...own.paths, ...each.paths]), hints: [...own.hints, ...each.hints] }),
    );
  }

  /** Equal for objects under one entry point that have the same locations. Cheap, since it is asked per resource. */
  keyOf({ file, build, unlisted }: Locatable): string {
    const isSingledOut =
      this.#choosesFiles ||
      unlisted ||
      this.sources.linksTo(file).length > 0 ||
      mayNameStage(nameOf(file)) ||
      (this.#byDirectory.size > 0 && (this.layout.isSourceIgnored(file) || this.#hasSkipMarker(file)));
    // Terraform applies its files, whatever applies their neighbours.
    return `${isSingledOut ? file : directoryOf(file)}\0${build?.overlays.join() ?? ''}\0${isTerraform(file)}`;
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

  /** What a path alone says. */
  byPath({ file, build }: Locatable): Location {
    const overlays = build?.overlays ?? [];
    const directory = overlays.at(-1) ?? chartOf(file, this.sources.tree) ?? directoryOf(file);
    const cluster = clusterFolderOf(directory);
    const stages = stagesIn(nameOf(file));
    const where = {
      // Loose files such as `db-staging.yaml` and `db-prod.yaml` are applied one by one.
      unit: stages.length && !overlays.length ? [directory, ...stages].join('\0') : directory,
      directory,
      route: [],
      root: cluster,
      cluster,
      paths: [directory],
      hints: [...overlays, directoryOf(file), ...stages].filter((each) => each !== directory),
    };
    return new Location(where, this.environments);
  }

  /** The appliers whose directory holds the object, with no kustomization in between to decide otherwise. */
  #appliersOver({ build }: Locatable, directory: string): readonly Applier[] {
    const entryPoint = build?.entryPoint;
    if (entryPoint) {
      const appliers = this.#byDirectory.get(entryPoint.directory) ?? [];
      // An entry point without overrides is known by its directory alone, on either side.
      const isSame = (each: Applier) =>
        entryPoint.overrides ? each.entryPoint === entryPoint : !each.entryPoint?.overrides;
      return appliers.filter(isSame);
    }
    // A kustomization applies only what it lists.
    if (!build?.overlays.length && isKustomized(this.sources, directory)) return [];
    const isWhole = Boolean(build?.overlays.length) || isChart(this.sources, directory);
    const found = [...(this.#byDirectory.get(directory) ?? [])];
    for (const above of directoriesAbove(directory)) {
      if (isKustomized(this.sources, above)) break;
      // Only Flux builds a kustomization that it finds further down.
      for (const applier of this.#byDirectory.get(above) ?? [])
        if (!isWhole || applier.gitops.tool === 'flux') found.push(applier);
    }
    return found;
  }

  #takes(applier: Applier, { file, build }: Locatable, directory: string): boolean {
    if (applier.gitops.tool !== 'argocd') return applier.takes(file);
    // Argo CD chooses among the files of a plain directory only.
    if (build?.overlays.length || isChart(this.sources, directory)) return true;
    return applier.takes(file) && !this.#hasSkipMarker(file);
  }

  #hasSkipMarker(file: string): boolean {
    const found = this.sources.tree.get(file);
    return found !== undefined && hasSkipMarker(found);
  }

  /** For an object that no applier takes. Undefined when something that we cannot see may apply it. */
  #whyLeftOut(object: Locatable, refusing: readonly Applier[]): LeftOut | undefined {
    const { file, build } = object;
    const outermost = build?.overlays.at(-1);
    if (isAside(outermost === undefined ? file : `${outermost}/`, this.sources.scope, this.layout)) return 'aside';
    if (isTerraform(file)) return undefined;
    if (this.#isDropped(object)) return 'dropped';
    // A root Application that does not recurse says nothing of the folders below it.
    const refuses = ({ source, entryPoint }: Applier) =>
      !source ||
      source.at('directory', 'recurse').flag ||
      entryPoint?.directory === directoryOf(file) ||
      (entryPoint?.directory !== '.' && !this.#hasUnseenPaths);
    if (refusing.some(refuses)) return 'excluded';
    // Where no tool is seen to build the kustomization, people apply single files beside it too.
    const isUnlisted = object.unlisted && (this.#byDirectory.size > 0 || this.overlays.commentsOut(file));
    return isUnlisted ? 'unlisted' : undefined;
  }

  #isDropped(object: Locatable): boolean {
    const { earlier, overlays } = this;
    const path = object.build?.overlays.at(-1) ?? object.file;
    if (!earlier || (!object.build && overlays.including(path).length)) return false;
    const includers = earlier.overlays.including(path);
    if (includers.some((directory) => overlays.kustomizations.has(directory))) return true;
    // With no applier left to follow, they have more likely moved to another repository.
    if (!this.#byDirectory.size || this.#hasUnseenPaths) return false;
    const { directory } = this.byPath(object);
    const offered = (locator: Locator) =>
      locator.#appliersOver(object, directory).some((applier) => locator.#takes(applier, object, directory));
    return includers.some((each) => earlier.#byDirectory.has(each)) || (offered(earlier) && !offered(this));
  }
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
  return home.with({
    unit: [directory, applier.namespace, name, cluster ?? root].join('\0'),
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
    leftOut: mayBeAppliedByHand(applier, home) ? undefined : home.leftOut,
  });
}

/** The first Application of a cluster, and an applier that manages its own folder, are rightly listed nowhere. */
const mayBeAppliedByHand = ({ manifest, source, entryPoint }: Applier, { leftOut, route }: Location): boolean =>
  (leftOut === 'unlisted' || leftOut === 'excluded') &&
  (source !== undefined || route.length > 0 || isWithin(manifest.file, entryPoint?.directory ?? '.'));

const isKustomized = (sources: Sources, directory: string): boolean =>
  ['kustomization.yaml', 'kustomization.yml', 'Kustomization'].some((name) =>
    sources.file(directory === '.' ? name : `${directory}/${name}`),
  );
