import { directoriesAbove } from '../tree/paths';
import { cached, lazy } from '../util/collections';
import type { GraphNode } from './node';

/** Up to this many are simply compared one by one. */
const few = 32;

/** The nodes that a name may refer to from one environment. Thousands of readers may share them, so they are indexed. */
export class Candidates {
  /** Those that the repository creates, and the Secrets that writers only add keys to. */
  readonly created: readonly GraphNode[];
  readonly addedTo: readonly GraphNode[];
  readonly #byFolder = lazy(() => {
    const index = new Map<string, GraphNode[]>();
    for (const node of this.created)
      for (const folder of foldersOf(node.target.directory)) cached(index, folder, () => []).push(node);
    return index;
  });

  constructor(readonly all: readonly GraphNode[]) {
    this.created = all.filter(({ isCreated }) => isCreated);
    this.addedTo = all.filter(({ isCreated }) => !isCreated);
  }

  /** The created ones that share the most leading folders with a directory, and of those the `preferred` if any is. */
  nearestTo(directory: string, preferred: (node: GraphNode) => boolean): readonly GraphNode[] {
    if (this.created.length < 2) return this.created;
    const nearest =
      foldersOf(directory)
        .map((folder) => this.#byFolder().get(folder))
        .find(Boolean) ?? [];
    const best = nearest.length > few ? [] : nearest.filter(preferred);
    return best.length ? best : nearest;
  }
}

const foldersOf = (directory: string): string[] => [directory, ...directoriesAbove(directory)];
