import { type Deployed, isCertain } from '../deploy/deployed';
import { closest, reachable } from '../deploy/environments/closest';
import { areTogether, compare, mayMeet, seemApart } from '../deploy/environments/compare';
import type { Value } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { sharedFolders } from '../tree/paths';
import { groupBy, lazy, unique } from '../util/collections';
import type { SecretGraph } from './graph';
import { mayShareNamespace, nameKey } from './names';
import type { PlacedNode } from './namesakes';
import { type GraphNode, isLocalTo } from './node';
import { unseenWriters } from './unseen-writers';
import type { Writer } from './writer';

/** A name, as one object looks for it. */
export interface Lookup {
  readonly from: Deployed;
  readonly kind: string;
  readonly name: Value | undefined;
  /** Undefined when it is not known. */
  readonly namespace: Value | undefined;
}

/** Something that was perhaps meant by a name that resolves to nothing. */
export interface NearMiss {
  readonly differsIn: 'namespace' | 'environment';
  readonly node: GraphNode;
}

const nodesOf = (placed: readonly PlacedNode[]): GraphNode[] => unique(placed.map(({ node }) => node));

/** What a name refers to. Each part is worked out when it is first asked for. */
export class Resolution {
  readonly #name: string | undefined;
  readonly #placed: readonly PlacedNode[];

  /** The nodes that it may be: those that certainly share its cluster, or else all that may. */
  readonly nodes = lazy(() => {
    const together = this.#closest().filter(({ location }) => areTogether(location, this.lookup.from.target));
    return together.some(({ node }) => node.isCreated)
      ? nodesOf(together).filter(({ isCreated }) => isCreated)
      : this.#reachable().filter(({ isCreated }) => isCreated);
  });

  /** Those of `nodes` that it most likely is: by like names, then by the folders that they share, then by namespace. */
  readonly likeliest = lazy(() => {
    const { from } = this.lookup;
    const closestNodes = nodesOf(this.#closest()).filter(({ isCreated }) => isCreated);
    const rank = (node: GraphNode) =>
      2 * sharedFolders(`${node.target.directory}/`, `${from.target.directory}/`) + Number(this.#isInNamespace(node));
    const byRank = groupBy(closestNodes.length ? closestNodes : this.nodes(), rank);
    return byRank.get(Math.max(...byRank.keys())) ?? [];
  });

  /** Every node of the name that may share the cluster, the closest first. */
  readonly rivals = lazy(() => unique([...nodesOf(this.#closest()), ...this.#reachable()]));

  /** Writers that we cannot read, and that may provide the name. Searches the tree, so ask only when nothing is found. */
  readonly unseen = lazy(() => (this.#name === undefined ? [] : unseenWriters(this.lookup, this.#name, this.graph)));

  readonly #closest = lazy(() => this.#visible(closest(this.#placed, this.lookup.from.target)));
  readonly #reachable = lazy(() => nodesOf(this.#visible(reachable(this.#placed, this.lookup.from.target))));

  constructor(
    readonly lookup: Lookup,
    private readonly graph: SecretGraph,
  ) {
    this.#name = nameKey(lookup.name);
    this.#placed = graph.named(lookup.kind, this.#name).in(lookup.namespace);
  }

  /** `outside` means that something which we cannot see may provide it. */
  get status(): 'found' | 'possible' | 'outside' | 'absent' {
    const nodes = this.nodes();
    if (nodes.length) return nodes.some((node) => this.#isProven(node)) ? 'found' : 'possible';
    return typeof this.lookup.name !== 'string' || this.unseen().length ? 'outside' : 'absent';
  }

  /** The writers of a Secret of this name that may share the cluster, with those that only add keys to it. */
  get writers(): Writer[] {
    const adding = this.#reachable().filter(({ isCreated }) => !isCreated);
    return [...this.nodes(), ...adding].flatMap(({ writers }) => writers);
  }

  /** False only when every Secret that it may be has a complete set of keys without this one. */
  mayHave(key: string): boolean {
    return this.writers.some(({ keys }) => !keys.complete || keys.names.includes(key));
  }

  /** Its namesakes that are only in the wrong namespace, or only in the wrong environment. */
  get nearMisses(): NearMiss[] {
    const { kind, namespace, from } = this.lookup;
    return this.graph.named(kind, this.#name).nodes.flatMap((node): NearMiss[] => {
      const [isHere, isInNamespace] = [mayMeet(node.target, from.target), mayShareNamespace(node.namespace, namespace)];
      return node.isCreated && isHere !== isInNamespace
        ? [{ differsIn: isHere ? 'namespace' : 'environment', node }]
        : [];
    });
  }

  #visible(placed: readonly PlacedNode[]): readonly PlacedNode[] {
    const { from } = this.lookup;
    return placed.filter(
      ({ node, location }) =>
        !isLocalTo(node.objects[0], node.writers[0]) ||
        (compare(location, from.target) === 'same-unit' && !this.graph.missesHash(node, from)),
    );
  }

  /** In a repository that shows no clusters, the only candidate in the right namespace is the one. */
  #isProven(node: GraphNode): boolean {
    const { target } = this.lookup.from;
    const isThere = node.objects.some((each) => isCertain(each) && each.document.form !== 'embedded');
    const isSole = this.nodes().length === 1 && !seemApart(node.target, target);
    return (
      isThere && this.#isInNamespace(node) && (isSole || node.objects.some((each) => areTogether(each.target, target)))
    );
  }

  #isInNamespace(node: GraphNode): boolean {
    const { kind, namespace, objects } = node;
    const { lookup, graph } = this;
    if (graph.isClusterScoped(kind) || node.isCopiedTo(lookup.namespace) === 'always') return true;
    if (nameKey(namespace) !== nameKey(lookup.namespace)) return false;
    // Without a namespace, two objects share one if they are applied together. One that selects namespaces may not.
    const isBeside = (each: Resource) =>
      !graph.isClusterScoped(each.kind) && compare(each.target, lookup.from.target) === 'same-unit';
    return typeof namespace === 'string' || objects.some(isBeside);
  }
}
