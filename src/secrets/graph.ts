import type { Operator } from '../catalog/operator';
import { type Deployed, hasHashedName, namespaceOf } from '../deploy/deployed';
import { valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { cached, groupBy, lazy } from '../util/collections';
import { behaviourOf } from './behaviour';
import { getsHashes } from './hashes';
import { claimOn, claimsTo, Incidentals, type Surroundings } from './incidental';
import { nameKey } from './names';
import { Namesakes, noNamesakes } from './namesakes';
import { type Declaration, type GraphNode, nodesFrom } from './node';
import { ownName } from './parts';
import type { Readers } from './readers';
import { type Lookup, Resolution } from './resolution';
import { placeIn, writersOf } from './writer';

/** The Secrets of one revision, with their writers and readers, and the stores and the like that they need. */
export class SecretGraph {
  /** The writers among the secret resources, by the `nameKey` of the Secret, or `undefined` where that cannot be told. */
  readonly writersByName = lazy(() => writersIn(this.#inUse()));
  /** Objects other than secret resources that write a Secret or are named by one. They are read on first use. */
  readonly incidental = lazy(() => this.incidentals.in(() => true));
  /** For work that needs only some of those. */
  readonly incidentals: Incidentals;
  readonly #allWriters = lazy(() => {
    const [own, incidental] = [this.writersByName(), writersIn(this.incidental())];
    if (!incidental.size) return own;
    const all = new Map(own);
    for (const [name, writers] of incidental) all.set(name, [...(own.get(name) ?? []), ...writers]);
    return all;
  });
  readonly #incidentalByKind = lazy(() => groupBy(this.incidental(), ({ kind }) => kind));
  readonly #inUse = lazy(() => this.resources.filter(({ isInUse }) => isInUse));
  readonly #byKind = lazy(() => groupBy(this.#inUse(), ({ kind }) => kind));
  readonly #byName = new Map<string, ReadonlyMap<string | undefined, readonly Resource[]>>();
  readonly #named = new Map<string, Namesakes>();
  readonly #nameless = new Map<string, readonly Declaration[]>();
  readonly #clusterScoped: ReadonlySet<string>;
  // The rules ask about the readers of one object in turn, so only the latest object's answers are worth keeping.
  #latest: { from: Deployed; answers: Map<Lookup, Resolution> } | undefined;

  constructor(
    private readonly resources: readonly Resource[],
    private readonly operators: readonly Operator[],
    readonly readers: Readers,
    readonly surroundings: Surroundings,
  ) {
    placeIn(this, resources);
    this.incidentals = new Incidentals(operators, surroundings);
    this.#clusterScoped = new Set(operators.flatMap((operator) => behaviourOf(operator).clusterScoped ?? []));
  }

  /** Every Secret whose name can be told from others. */
  get secrets(): GraphNode[] {
    return this.namesOf('Secret').flatMap((name) => this.named('Secret', name).nodes);
  }

  get hasPlainSecrets(): boolean {
    return this.#byKind().has('Secret');
  }

  /** What a name refers to. Every rule resolves names through this. */
  resolve(lookup: Lookup): Resolution {
    if (this.#latest?.from !== lookup.from) this.#latest = { from: lookup.from, answers: new Map() };
    return cached(
      this.#latest.answers,
      lookup,
      () => new Resolution(this.isClusterScoped(lookup.kind) ? { ...lookup, namespace: undefined } : lookup, this),
    );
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

  /** Whether Kustomize adds a hash to the node's name and, not knowing this reader's kind, leaves its reference as it is. */
  missesHash({ objects }: GraphNode, from: Deployed): boolean {
    const { overlays, sources } = this.surroundings;
    return objects.every(hasHashedName) && !getsHashes(from, overlays, sources);
  }

  /** Whether it is known which Secrets an object of this kind writes, though it is not a secret resource. */
  describes(object: Deployed): boolean {
    return claimOn(object, this.operators) !== undefined;
  }

  /** Whether an operator writes Secrets for the objects of a kind that have this annotation. */
  asksForSecrets(kind: string, annotation: string): boolean {
    return claimsTo(kind, this.operators).some(({ marker }) => marker?.test(annotation));
  }

  isClusterScoped(kind: string): boolean {
    return this.#clusterScoped.has(kind);
  }

  #index(kind: string): ReadonlyMap<string | undefined, unknown> {
    return kind === 'Secret' ? this.#allWriters() : this.#resourcesOf(kind);
  }

  #resourcesOf(kind: string): ReadonlyMap<string | undefined, readonly Resource[]> {
    return cached(this.#byName, kind, () =>
      groupBy(this.#objectsOf(kind), ({ value }) => nameKey(valueAt(value, ...ownName))),
    );
  }

  #objectsOf(kind: string): readonly Resource[] {
    const own = this.#byKind().get(kind) ?? [];
    return claimsTo(kind, this.operators).length ? [...own, ...(this.#incidentalByKind().get(kind) ?? [])] : own;
  }

  #declarations(kind: string, name: string | undefined): Declaration[] {
    if (kind === 'Secret') {
      const writers = this.#allWriters().get(name) ?? [];
      return writers.map((writer) => ({ resource: writer.resource, namespace: writer.namespace, writer }));
    }
    const resources = this.#resourcesOf(kind).get(name) ?? [];
    return resources.map((resource) => ({
      resource,
      namespace: this.isClusterScoped(kind) ? undefined : namespaceOf(resource),
    }));
  }
}

const writersIn = (resources: readonly Resource[]) =>
  groupBy(
    resources.flatMap((resource) => writersOf(resource)),
    ({ writtenName }) => nameKey(writtenName),
  );

const mayWriteUnseen = ({ document, operator, kind }: Resource): boolean =>
  document.form === 'embedded' && behaviourOf(operator).writes?.[kind] !== undefined;
