import { nameOf } from '../../tree/paths';
import { cached, unique, uniqueBy } from '../../util/collections';
import type { Applier } from '../gitops/applier';
import type { Layout } from '../gitops/layout';
import type { Whereabouts } from './location';
import { isStage, namesIn } from './names';

/** What the repository shows of the cluster in which a set of objects meets. Few repositories name their clusters. */
export interface Environment {
  /** As reports show it. */
  readonly name: string | undefined;
  /** Equal for objects that certainly share a cluster. */
  readonly cluster: string | undefined;
  /** Equal for objects that are reached from one root, which may still send them to different clusters. */
  readonly root: string | undefined;
  /** The cluster that an applier names, `local` for the one that it runs in, and undefined without an applier. */
  readonly destination: Applier['destination'] | 'local';
  /** The config's environments that hold it, the most exact first. */
  readonly configured: readonly string[];
  /** The stages that a whole folder or file is named after, as in `overlays/prod`. */
  readonly stages: readonly string[];
  /** Every stage in a name, as in `db-prod.yaml`. */
  readonly stageWords: readonly string[];
  /** Folders such as `clusters/eu`, each with the names of those beside it. */
  readonly folders: readonly { readonly list: string; readonly name: string; readonly beside: ReadonlySet<string> }[];
}

/** The environments of one revision. Locations that show the same get the same object. */
export class Environments {
  readonly #known = new Map<string, Environment>();
  readonly #namesIn = new Map<string, ReadonlySet<string>>();

  constructor(private readonly layout: Layout) {}

  /** Those that were asked for so far. */
  get all(): Environment[] {
    return [...this.#known.values()];
  }

  of(
    { cluster, root, route, destination: remote, paths, hints }: Whereabouts,
    configured: readonly string[],
  ): Environment {
    const names = paths.map(namesIn);
    const stages = unique(names.flatMap((each) => each.stages));
    const stageWords = unique([...paths, ...hints].flatMap((path) => namesIn(path).words.filter(isStage)));
    const folders = uniqueBy(
      names.flatMap((each) => each.folders),
      ({ list, name }) => list + name,
    ).map((folder) => ({ ...folder, beside: this.#foldersIn(folder.list) }));
    const destination = remote ?? (route.length ? 'local' : undefined);
    // Each application has a folder of overlays, so which of them holds `prod` says nothing of the cluster.
    const marks = folders.map(({ list, name }) => (cluster ? name : list + name));
    const key = JSON.stringify([cluster, root, destination, configured, stages, stageWords, marks]);
    return cached(this.#known, key, () => {
      const folder = folders.find(({ list }) => list.endsWith('clusters/'));
      const named = remote?.by === 'name' ? remote.address : undefined;
      const name = configured[0] ?? named ?? folder?.name ?? folders[0]?.name ?? stages[0] ?? stageWords[0];
      return { name, cluster, root, destination, configured, stages, stageWords, folders };
    });
  }

  #foldersIn(list: string): ReadonlySet<string> {
    return cached(this.#namesIn, list, () => new Set(this.layout.foldersIn(list.slice(0, -1)).map(nameOf)));
  }
}
