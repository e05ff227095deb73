import { cached, groupBy, unique } from '../../util/collections';
import type { Deployment } from '../../releases/pin';
import { lacks, type Mapping, mappingAt, type Path, textAt, type Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { closeness, landTogether } from '../../rules/secrets/placement';
import type { Snapshot } from '../../secrets/snapshot';
import { asMapping, type Request, storeKinds } from './spec';

export interface StoreReference {
  /** From the spec. */
  readonly path: Path;
  readonly value: Value | undefined;
}

const defaultPath = ['secretStoreRef'];

export const defaultReferenceOf = (spec: Mapping): StoreReference => ({
  path: defaultPath,
  value: spec.secretStoreRef,
});

/** An item's own store wins over the one in `secretStoreRef`. */
export function storeReferenceOf(spec: Mapping, { path, item }: Request): StoreReference {
  return lacks(item, 'sourceRef', 'storeRef')
    ? defaultReferenceOf(spec)
    : { path: [...path, 'sourceRef', 'storeRef'], value: asMapping(item.sourceRef).storeRef };
}

export function kindNamedBy(reference: Value | undefined): string | undefined {
  const { kind } = asMapping(reference);
  if (typeof kind === 'string') return kind;
  return lacks(reference, 'kind') ? 'SecretStore' : undefined;
}

/** Finds the stores of one revision that a resource could be using. */
export class Stores {
  readonly #byName: Map<string, Map<string | undefined, Resource[]>>;
  readonly #byNamespace = new Map<readonly Resource[], Map<string | undefined, Resource[]>>();
  readonly #reachable = new Map<readonly Resource[], Map<Deployment, readonly Resource[]>>();
  readonly #names: ReadonlySet<string | undefined>;
  readonly #restricted: ReadonlySet<string | undefined>;

  constructor(resources: readonly Resource[]) {
    const all = resources.filter(({ kind, dormant }) => storeKinds.includes(kind) && !dormant);
    const byKind = [...groupBy(all, ({ kind }) => kind)];
    this.#byName = new Map(byKind.map(([kind, ofKind]) => [kind, groupBy(ofKind, ({ name }) => name)]));
    this.#names = new Set(all.map(({ name }) => name));
    this.#restricted = new Set(all.filter(({ value }) => asMapping(value.spec).conditions).map(({ name }) => name));
  }

  /** Whether the repository has a store of this kind and name anywhere. An undefined name is one set at deploy time. */
  has(kind: string, name: string | undefined): boolean {
    return this.#byName.get(kind)?.has(name) ?? false;
  }

  hasAny(name: string): boolean {
    return this.#names.has(name);
  }

  /** Whether a store of this name has conditions. */
  restricts(name: string): boolean {
    return this.#restricted.has(name);
  }

  /** Those that certainly share a cluster with the resource if there are any, or else all that may. */
  within(resource: Resource, kind: string, name: string): readonly Resource[] {
    const named = this.#byName.get(kind)?.get(name);
    const visible = named && kind === 'SecretStore' ? this.#inNamespaceOf(resource, named) : named;
    if (!visible) return [];
    const byDeployment = cached(this.#reachable, visible, () => new Map<Deployment, readonly Resource[]>());
    return cached(byDeployment, resource.deployment, () => {
      const together = visible.filter((store) => landTogether(store, resource));
      return together.length ? together : visible.filter((store) => closeness(store, resource) > 0);
    });
  }

  /** The provider's name and settings, when every store that the reference could mean has the same provider. */
  providerFor(resource: Resource, reference: Value | undefined): Provider | undefined {
    const [kind, name] = [kindNamedBy(reference), textAt(reference, 'name')];
    const providers = (kind && name ? this.within(resource, kind, name) : []).map(providerOf);
    const variants = providers.map((each) => each && `${each.name}/${each.variant}`);
    return unique(variants).length === 1 ? providers[0] : undefined;
  }

  #inNamespaceOf({ appliedNamespace }: Resource, named: readonly Resource[]): readonly Resource[] | undefined {
    if (!appliedNamespace) return named;
    const groups = cached(this.#byNamespace, named, () => groupBy(named, (store) => store.appliedNamespace));
    return groups.get(appliedNamespace) ?? groups.get(undefined);
  }
}

export interface Provider {
  /** Its key under `spec.provider`. */
  readonly name: string;
  /** The AWS service, or the version of a key-value engine. */
  readonly variant: string | undefined;
  readonly store: Resource;
}

export function providerOf(store: Resource): Provider | undefined {
  const [entry, ...others] = Object.entries(mappingAt(store.value, 'spec', 'provider'));
  if (!entry || others.length) return undefined;
  return { name: entry[0], variant: textAt(entry[1], entry[0] === 'aws' ? 'service' : 'version'), store };
}

const stores = new WeakMap<Snapshot, Stores>();

export const storesIn = (snapshot: Snapshot): Stores =>
  cached(stores, snapshot, () => new Stores(snapshot.resourcesOf('external-secrets')));
