import type { Document, FieldSite } from '../document';
import { isList, isMapping, isOpen, type Mapping, markOpen, type Path, textAt, Unknown, type Value } from '../value';

/** Undoes one change for one field: says where the change wrote it, or gives the path that it had before. */
export type Origin = (path: Path) => { readonly written: FieldSite } | { readonly was: Path };

export interface Trace {
  readonly origin: Origin;
  readonly earlier: Trace | undefined;
}

export interface Name {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
}

/** A document on its way through overlays. Each step makes a new one, so that overlays share their base. */
export interface Item {
  readonly document: Document;
  readonly value: Mapping;
  /** Patches may still address it by these. Oldest first. */
  readonly formerNames: readonly Name[];
  readonly trace: Trace | undefined;
  readonly overlays: readonly string[];
  /** Something that is not modelled has changed it. */
  readonly partial: boolean;
}

export const itemOf = (document: Document, value: Mapping): Item => ({
  document,
  value,
  formerNames: [],
  trace: undefined,
  overlays: [],
  partial: false,
});

export const nameOf = ({ value }: Pick<Item, 'value'>): Name => ({
  name: textAt(value.metadata, 'name'),
  namespace: textAt(value.metadata, 'namespace'),
});

export const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.length <= path.length && prefix.every((step, index) => step === path[index]);

/** The subtree at `at` is a copy of the one at `site`. */
export const copiedFrom =
  (at: Path, site: FieldSite): Origin =>
  (path) =>
    startsWith(path, at) ? { written: { ...site, path: [...site.path, ...path.slice(at.length)] } } : { was: path };

/** The items of the list at `at` have other places now. */
export const reordered =
  (at: Path, formerIndex: (index: number) => number): Origin =>
  (path) => {
    const index = startsWith(path, at) ? path[at.length] : undefined;
    return { was: typeof index === 'number' ? path.with(at.length, formerIndex(index)) : path };
  };

export function changed(item: Item, value: Mapping, origins: readonly Origin[]): Item {
  const [before, after] = [nameOf(item), nameOf({ value })];
  const renamed = before.name !== after.name || before.namespace !== after.namespace;
  return {
    ...item,
    value,
    formerNames: renamed ? [...item.formerNames, before] : item.formerNames,
    trace: origins.reduce<Trace | undefined>((earlier, origin) => ({ origin, earlier }), item.trace),
  };
}

/** Every place that wrote the field, the one that counts first. The last is in the item's own document. */
export function writersOf({ document, trace }: Item, field: Path): [FieldSite, ...FieldSite[]] {
  const overriding: FieldSite[] = [];
  let path = field;
  for (let step = trace; step; step = step.earlier) {
    const origin = step.origin(path);
    if ('was' in origin) path = origin.was;
    else overriding.push(origin.written);
  }
  const [first, ...rest] = overriding;
  return first ? [first, ...rest, { document, path }] : [{ document, path }];
}

/** A copy of `root` with `value` at `path`, and with any mappings on the way that it lacks. */
export function withValue(root: Value | undefined, path: Path, value: Value): Value {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (root instanceof Unknown) return root;
  const copy =
    isList(root) && typeof step === 'number' && step < root.length
      ? root.with(step, withValue(root[step], rest, value))
      : { ...(isMapping(root) && root), [step]: withValue(isMapping(root) ? root[step] : undefined, rest, value) };
  return isOpen(root) ? markOpen(copy) : copy;
}

export const withField = (item: Item, path: Path, value: Value, site: FieldSite): Item =>
  changed(item, withValue(item.value, path, value) as Mapping, [copiedFrom(path, site)]);

/** A copy in which `change` has replaced scalars. Untouched subtrees are shared. */
export function mapScalars(value: Value, change: (scalar: Value, path: Path) => Value, path: Path = []): Value {
  if (!isList(value) && !isMapping(value)) return change(value, path);
  const entries: [string | number, Value][] = isList(value) ? [...value.entries()] : Object.entries(value);
  const mapped = entries.map(([step, child]) => [step, mapScalars(child, change, [...path, step])] as const);
  if (mapped.every(([, child], index) => child === entries[index]?.[1])) return value;
  const copy = isList(value) ? mapped.map(([, child]) => child) : Object.fromEntries(mapped);
  return isOpen(value) ? markOpen(copy) : copy;
}

/** Kustomize has schemas for Kubernetes' own kinds, and for no custom resource. */
export const isBuiltIn = ({ value }: Pick<Item, 'value'>): boolean =>
  /^(?:v1|\w+\/\w+|(?:networking|rbac\.authorization|storage)\.k8s\.io\/\w+)$/.test(textAt(value, 'apiVersion') ?? '');
