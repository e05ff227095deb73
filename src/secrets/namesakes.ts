import type { Located } from '../deploy/environments/closest';
import type { Value } from '../manifests/value';
import { cached, groupBy, lazy, unique } from '../util/collections';
import { isShared } from './copies';
import type { GraphNode } from './node';

/** A node at the target of one of its objects. */
export interface PlacedNode extends Located {
  readonly node: GraphNode;
}

/** The nodes of one kind and name. Thousands of overlays may share a name, so they are indexed. */
export class Namesakes {
  readonly #placed = lazy(() =>
    this.nodes.flatMap((node) =>
      unique(node.objects.map(({ target }) => target)).map((location) => ({ node, location })),
    ),
  );
  readonly #byNamespace = lazy(() =>
    groupBy(this.#placed(), ({ node }) => (typeof node.namespace === 'string' ? node.namespace : undefined)),
  );
  readonly #shared = lazy(() =>
    this.#placed().filter(({ node }) => typeof node.namespace === 'string' && node.writers.some(isShared)),
  );
  readonly #mayBeIn = new Map<string, readonly PlacedNode[]>();

  constructor(readonly nodes: readonly GraphNode[]) {}

  /** Those that are, or may be, in a namespace, or copied to it. The same array each time, for `closest` to keep its index by. */
  in(namespace: Value | undefined): readonly PlacedNode[] {
    if (typeof namespace !== 'string' || !this.nodes.length) return this.#placed();
    const groups = this.#byNamespace();
    const [own, unknown = []] = [groups.get(namespace), groups.get(undefined)];
    if (!own && !this.#shared().length) return unknown;
    return cached(this.#mayBeIn, namespace, () => {
      const copied = this.#shared().filter(
        ({ node }) => node.namespace !== namespace && node.isCopiedTo(namespace) !== 'never',
      );
      return [...(own ?? []), ...unknown, ...copied];
    });
  }
}

export const noNamesakes = new Namesakes([]);
