import type { Operator } from '../catalog/operator';
import { namespaceOf } from '../deploy/deployed';
import { valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { cached, groupBy, lazy } from '../util/collections';
import { behaviourOf } from './behaviour';
import { nameKey } from './names';
import { Namesakes, noNamesakes } from './namesakes';
import { type Declaration, type GraphNode, nodesFrom } from './node';
import { ownName } from './parts';
import type { Readers } from './readers';
import { type Lookup, Resolution } from './resolution';
import { placeIn, writersOf } from './writer';

/** The Secrets of one revision, with their writers and readers, and the stores and the like that they need. */
export class SecretGraph {
  /** By the `nameKey` of the Secret. Those whose name cannot be told are under `undefined`. */
  readonly writersByName = lazy(() =>
    groupBy(
      this.#inUse().flatMap((resource) => writersOf(resource)),
      ({ writtenName }) => nameKey(writtenName),
    ),
  );
  readonly #inUse = lazy(() => this.resources.filter(({ isInUse }) => isInUse));
  readonly #byKind = lazy(() => groupBy(this.#inUse(), ({ kind }) => kind));
  readonly #byName = new Map<string, ReadonlyMap<string | undefined, readonly Resource[]>>();
  readonly #named = new Map<string, Namesakes>();
  readonly #nameless = new Map<string, readonly Declaration[]>();
  readonly #clusterScoped: ReadonlySet<string>;

  constructor(
    private readonly resources: readonly Resource[],
    operators: readonly Operator[],
    readonly readers: Readers,
  ) {
    placeIn(this, resources);
    this.#clusterScoped = new Set(operators.flatMap((operator) => behaviourOf(operator).clusterScoped ?? []));
  }

  /** Every Secret whose name can be told from others. */
  get secrets(): GraphNode[] {
    return this.namesOf('Secret').flatMap((name) => this.named('Secret', name).nodes);
  }

  get hasPlainSecrets(): boolean {
    return this.#byKind().has('Secret');
  }

  /** The one answer to "what does this name refer to?". */
  resolve(lookup: Lookup): Resolution {
    return new Resolution(this.isClusterScoped(lookup.kind) ? { ...lookup, namespace: undefined } : lookup, this);
  }

  /** All nodes of a kind and name, in every environment and namespace. */
  named(kind: string, name: string | undefined): Namesakes {
    if (name === undefined || !this.#index(kind).has(name)) return noNamesakes;
    return cached(
      this.#named,
      `${kind}\0${name}`,
      () => new Namesakes(nodesFrom(kind, name, this.#declarations(kind, name))),
    );
  }

  namesOf(kind: string): string[] {
    return [...this.#index(kind).keys()].filter((name) => name !== undefined);
  }

  /** What declares one of a kind under a name that is only known at deploy time. */
  nameless(kind: string): readonly Declaration[] {
    return cached(this.#nameless, kind, () => {
      const all = [...this.#index(kind).keys()].flatMap((name) => this.#declarations(kind, name));
      // A chart lays out the resources in its values as it likes, so what they write cannot be read.
      const embedded = kind === 'Secret' ? this.#inUse().filter(mayWriteUnseen) : [];
      return [
        ...all.filter(({ resource, writer }) => (writer ?? resource).name === undefined),
        ...embedded.map((resource) => ({ resource, namespace: resource.namespace })),
      ];
    });
  }

  isClusterScoped(kind: string): boolean {
    return this.#clusterScoped.has(kind);
  }

  #index(kind: string): ReadonlyMap<string | undefined, unknown> {
    return kind === 'Secret' ? this.writersByName() : this.#resourcesOf(kind);
  }

  #resourcesOf(kind: string): ReadonlyMap<string | undefined, readonly Resource[]> {
    return cached(this.#byName, kind, () =>
      groupBy(this.#byKind().get(kind) ?? [], ({ value }) => nameKey(valueAt(value, ...ownName))),
    );
  }

  #declarations(kind: string, name: string | undefined): Declaration[] {
    if (kind === 'Secret') {
      const writers = this.writersByName().get(name) ?? [];
      return writers.map((writer) => ({ resource: writer.resource, namespace: writer.namespace, writer }));
    }
    const resources = this.#resourcesOf(kind).get(name) ?? [];
    return resources.map((resource) => ({
      resource,
      namespace: this.isClusterScoped(kind) ? undefined : namespaceOf(resource),
    }));
  }
}

const mayWriteUnseen = ({ document, operator, kind }: Resource): boolean =>
  document.form === 'embedded' && behaviourOf(operator).writes?.[kind] !== undefined;
