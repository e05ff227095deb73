import { lacks, type Mapping, mappingAt, type Path, textAt, type Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import type { Snapshot } from '../../secrets/snapshot';
import { unique } from '../../util/collections';
import { asMapping, type Request } from './spec';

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

/** The stores of a kind and name that a resource could be using. */
export function storesFor(resource: Resource, kind: string, name: string, { graph }: Snapshot): Resource[] {
  const found = graph.resolve({ from: resource, kind, name, namespace: resource.appliedNamespace });
  return found.nodes().flatMap(({ objects }) => objects);
}

/** The provider's name and settings, when every store that the reference could mean has the same provider. */
export function providerFor(
  resource: Resource,
  reference: Value | undefined,
  snapshot: Snapshot,
): Provider | undefined {
  const [kind, name] = [kindNamedBy(reference), textAt(reference, 'name')];
  const providers = (kind && name ? storesFor(resource, kind, name, snapshot) : []).map(providerOf);
  const variants = providers.map((each) => each && `${each.name}/${each.variant}`);
  return unique(variants).length === 1 ? providers[0] : undefined;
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
