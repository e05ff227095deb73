import { below, type Document, type FieldSite } from '../document';
import { withValueAt } from '../rewrite';
import { type Mapping, type Path, startsWith, textAt, type Value } from '../value';

/** Undoes one change for one field: says where the change wrote it, or gives the path that it had before. */
export type Undo = (path: Path) => { readonly written: FieldSite } | { readonly was: Path };

export interface Trace {
  readonly origin: Undo;
  readonly earlier: Trace | undefined;
}

export interface Name {
  readonly name: string | undefined;
  readonly namespace: string | undefined;
}

/** A document on its way through overlays. Each step makes a new one, so overlays can share a Kustomize base. */
export interface Item extends Name {
  readonly document: Document;
  readonly value: Mapping;
  readonly kind: string;
  /** Patches may still address it by these. Oldest first. */
  readonly formerNames: readonly Name[];
  readonly trace: Trace | undefined;
  readonly overlays: readonly string[];
  /** Something that is not modelled has changed it. */
  readonly partial: boolean;
}

export const addressOf = ({ value }: Pick<Item, 'value'>): Name => ({
  name: textAt(value.metadata, 'name'),
  namespace: textAt(value.metadata, 'namespace'),
});

// Thousands of these are made and compared, so all get one shape.
function make(
  from: Pick<Item, 'document' | 'formerNames' | 'overlays' | 'partial'>,
  value: Mapping,
  trace: Trace | undefined,
) {
  const { document, formerNames, overlays, partial } = from;
  const { name, namespace } = addressOf({ value });
  const kind = typeof value.kind === 'string' ? value.kind : '';
  return { document, value, kind, name, namespace, formerNames, trace, overlays, partial };
}

export const itemOf = (document: Document, value: Mapping): Item =>
  make({ document, formerNames: [], overlays: [], partial: false }, value, undefined);

export function within(item: Item, directory: string): Item {
  if (item.overlays.at(-1) === directory) return item;
  const next = make(item, item.value, item.trace);
  next.overlays = [...item.overlays, directory];
  return next;
}

/** The subtree at `at` is a copy of the one at `site`. */
export const copiedFrom =
  (at: Path, site: FieldSite): Undo =>
  (path) =>
    startsWith(path, at) ? { written: below(site, ...path.slice(at.length)) } : { was: path };

/** The items of the list at `at` have other places now. */
export const reordered =
  (at: Path, formerIndex: (index: number) => number): Undo =>
  (path) => {
    const index = startsWith(path, at) ? path[at.length] : undefined;
    return { was: typeof index === 'number' ? path.with(at.length, formerIndex(index)) : path };
  };

export function changed(item: Item, value: Mapping, origins: readonly Undo[]): Item {
  let { trace } = item;
  for (const origin of origins) trace = { origin, earlier: trace };
  const next = make(item, value, trace);
  const { name, namespace } = item;
  if (next.name !== name || next.namespace !== namespace) next.formerNames = [...item.formerNames, { name, namespace }];
  return next;
}

/** Every place that wrote the field, the one that counts first. The last is in the item's own document. */
export function sitesThatWrote({ document, trace }: Item, field: Path): [FieldSite, ...FieldSite[]] {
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

export const withField = (item: Item, path: Path, value: Value, site: FieldSite): Item =>
  changed(item, withValueAt(item.value, path, value) as Mapping, [copiedFrom(path, site)]);

/** Kustomize has schemas for Kubernetes' own kinds, and for no custom resource. */
export const isBuiltIn = ({ value }: Pick<Item, 'value'>): boolean =>
  /^(?:v1|\w+\/\w+|(?:networking|rbac\.authorization|storage)\.k8s\.io\/\w+)$/.test(textAt(value, 'apiVersion') ?? '');
