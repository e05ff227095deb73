import { isDeepStrictEqual } from 'node:util';
import { withValue } from '../manifests/document';
import { Declined, type FieldEdit } from '../manifests/edit';
import { overridesOf } from '../manifests/kustomize/kustomization';
import { Manifest } from '../manifests/manifest';
import { type Mapping, mappingAt, textAt, Unknown, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { groupBy, unique, uniqueBy } from '../util/collections';
import { digest } from '../util/digest';
import type { HandOver, Store } from './conversion';
import type { DocumentVariants } from './convert';
import { EditedValue } from './edited-value';
import { doubtsAboutLinks } from './links';
import { type Operation, operationsBetween, spelled } from './operations';
import { Rewrite } from './rewrite';
import type { Route } from './route';

/** A patch to add to an overlay, for what it did to the old resource and cannot do to the new ones by itself. */
export interface Amendment {
  readonly overlay: string;
  readonly target: { readonly kind: string; readonly name: string };
  readonly operations: readonly Operation[];
}

/** One document, converted for another operator. */
export interface HandedOver {
  /** In its own text. None when it is replaced. */
  readonly edits: readonly FieldEdit[];
  /** The documents that take its place, where it cannot be edited. */
  readonly replacements: readonly Mapping[];
  readonly doubts: readonly string[];
  /** The store to write beside it, with what overlays have to change in that. */
  readonly store?: {
    readonly value: Mapping;
    readonly amendments: readonly Amendment[];
    readonly doubts: readonly string[];
  };
  readonly amendments: readonly Amendment[];
  /** What each variant has to be built as afterwards. */
  readonly successors: ReadonlyMap<Resource, readonly Mapping[]>;
  /** The new form of the resource at any point on its way through overlays, with the metadata as written. */
  readonly translate: (value: Mapping) => Mapping;
}

/**
 * The layouts of two operators differ too much to follow field by field. So a conversion is written for a resource that
 * no overlay touches, and is run on each state that overlays give it: the differences are the new patches.
 */
export function handOver(variants: DocumentVariants, route: Route, plan: HandOver): HandedOver {
  const [first] = variants;
  const { document } = first;
  const written = mappingAt(document.value);
  if (document.form === 'embedded') throw new Declined("it is in a chart's values, laid out as that chart wants it");
  if (first.partial && !first.build) throw new Declined('it is a patch, or a file that nothing is seen to apply');
  if (document.branches?.some(({ value }) => !isDeepStrictEqual(bodyOf(mappingAt(value)), bodyOf(written))))
    throw new Declined('template logic decides which fields it has');

  const rewriteOf = (resource: Resource, value: Mapping, isPartial: boolean) => {
    const reading = value === written ? document : withValue(document, value);
    return new Rewrite(resource.readAs(new Manifest(reading, value, undefined, isPartial)), route, resource);
  };
  const stores = variants.map((variant) => {
    const rewrite = rewriteOf(variant, variant.value, false);
    return { variant, store: plan.store(rewrite), doubts: rewrite.doubts };
  });
  const { reference, store } = storeFor(stores, route);

  const run = (resource: Resource, value: Mapping, isPartial: boolean, storeName = reference.name) => {
    const rewrite = rewriteOf(resource, value, isPartial);
    plan.write(rewrite, { ...reference, name: storeName });
    const head = { apiVersion: route.apiVersion, kind: plan.kind };
    const result = new EditedValue({ ...value, ...head });
    for (const { edit } of rewrite.edits) result.apply(edit);
    const { replacements } = rewrite;
    const values: Mapping[] = replacements.length
      ? replacements.map((each) => ({ ...head, ...each }))
      : [mappingAt(result.value)];
    return { rewrite, values };
  };
  const asWritten = (resource: Resource, value: Mapping) =>
    run(resource, { ...value, metadata: written.metadata ?? null }, true).values;

  const own = run(first, written, Boolean(first.build));
  const built = variants.map((variant) => {
    const storeName = store ? affixed(reference.name, variant, route) : reference.name;
    const { rewrite, values } = run(variant, variant.value, false, storeName);
    // Only an overlay needs a patch. What a chart fills in, it fills into the new resource too.
    const patched = variant.build ? asWritten(variant, variant.value) : values;
    const amendments = values.map((value, index) => {
      const name = valueAt(own.values[index], 'metadata', 'name');
      return amendmentOf(variant, plan.kind, name, patched[index]?.spec, value.spec);
    });
    return { variant, values, amendments, doubts: rewrite.doubts };
  });

  const isReplaced = own.rewrite.replacements.length > 0;
  const head = Object.entries({ apiVersion: route.apiVersion, kind: plan.kind }).flatMap(
    ([field, value]): FieldEdit[] =>
      written[field] === value ? [] : [{ op: 'set', site: { document, path: [field] }, value }],
  );
  return {
    edits: isReplaced
      ? []
      : [
          ...head,
          ...own.rewrite.edits.map(({ edit }) => (edit.op === 'set' ? { ...edit, value: spelled(edit.value) } : edit)),
        ],
    replacements: isReplaced ? own.values : [],
    doubts: unique(
      [...built, ...stores].flatMap(({ doubts }) => doubts).concat(doubtsAboutLinks(first.file, route.snapshot)),
    ),
    store: store && { ...store, doubts: unique(stores.flatMap(({ doubts }) => doubts)) },
    amendments: agreed(built.flatMap(({ amendments }) => amendments)),
    successors: new Map(built.map(({ variant, values }) => [variant, values])),
    translate: (value) => asWritten(first, value)[0] ?? {},
  };
}

/** All of a resource but what names it. */
export const bodyOf = ({ apiVersion: _version, kind: _kind, metadata: _metadata, ...body }: Mapping): Mapping => body;

/** Resources that need the same store in the same places arrive at the same name, and so share it. */
function storeFor(needs: readonly { variant: Resource; store: Store }[], { apiVersion }: Route) {
  const isAsWritten = ({ value, document }: Resource) => isDeepStrictEqual(value.spec, valueAt(document.value, 'spec'));
  const base = needs.find(({ variant }) => isAsWritten(variant)) ?? needs[0];
  if (!base) throw new Declined('it is not deployed');
  const { kind, name: stem, spec } = base.store;
  if (!spec) return { reference: { kind, name: stem } };

  const { document } = base.variant;
  const stated = valueAt(document.value, 'metadata', 'namespace');
  const namespace = stated instanceof Unknown && stated.text.includes('.Release.Namespace') ? undefined : stated;
  if (namespace instanceof Unknown && namespace.source !== 'variable')
    throw new Declined('the namespace for its store is only known at deploy time: name a store with `--into`');
  const settings = unique(needs.map(({ variant, store }) => JSON.stringify([variant.target.id, store.spec]))).sort();
  // In a template, each resource has a store of its own, under the same conditions.
  const isTemplate = document.form === 'helm';
  if (isTemplate && /\{\{-?\s*(?:range|define)\b/.test(document.file.text.slice(0, document.offsetOf(['kind'], 'key'))))
    throw new Declined('its template may print it, and a store beside it, several times: name a store with `--into`');
  const sharers = isTemplate ? [document.file.path, valueAt(document.value, 'metadata', 'name')] : [];
  const name = `${stem}-${digest(JSON.stringify([settings, namespace, sharers])).slice(0, 8)}`;
  const value = {
    apiVersion,
    kind,
    metadata: { name, ...(namespace ? { namespace: spelled(namespace) } : {}) },
    spec: spelled(spec),
  };
  const amendments = agreed(needs.map(({ variant, store }) => amendmentOf(variant, kind, name, spec, store.spec)));
  return { reference: { kind, name }, store: { value, amendments } };
}

/** Kustomize puts its affixes on the name of a store, but not on a reference to it. */
function affixed(name: string, { build }: Resource, { snapshot }: Route): string {
  const kustomizations = [
    ...(build?.overlays ?? []).map((directory) => snapshot.overlays.kustomizations.get(directory)),
    build?.entryPoint && overridesOf(build.entryPoint),
  ];
  return kustomizations.reduce(
    (inner, each) => `${textAt(each?.fields, 'namePrefix') ?? ''}${inner}${textAt(each?.fields, 'nameSuffix') ?? ''}`,
    name,
  );
}

function amendmentOf(
  { build }: Resource,
  kind: string,
  name: Value | undefined,
  spec: Value | undefined,
  wanted: Value | undefined,
): Amendment {
  const operations = operationsBetween(spec, wanted, ['spec']);
  if (operations.length && typeof name !== 'string')
    throw new Declined('an overlay changes it, and its name is only known at deploy time');
  return { overlay: build?.overlays.at(-1) ?? '', target: { kind, name: textAt(name) ?? '' }, operations };
}

/** An overlay that several Applications apply, each with settings of its own, can hold the patch for only one. */
function agreed(amendments: readonly Amendment[]): Amendment[] {
  const groups = groupBy(amendments, ({ overlay, target }) => `${overlay}\0${target.name}`);
  return [...groups.values()].flatMap((rivals) => {
    if (uniqueBy(rivals, ({ operations }) => JSON.stringify(operations)).length > 1)
      throw new Declined('the GitOps tool changes it differently for each cluster, which its store would not follow');
    return rivals[0].operations.length ? rivals[0] : [];
  });
}
