import type { Document, FieldSite } from '../manifests/document';
import { Declined, distinctEdits, type FieldEdit, type Fix, writtenAt } from '../manifests/edit';
import { manifestOf } from '../manifests/manifest';
import { isMapping, type Path, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import type { Snapshot } from '../secrets/snapshot';
import { cached, groupBy, lazy, unique } from '../util/collections';
import { offeredVersions } from './capabilities';
import { conversionsOf } from './conversion';
import { EditedValue } from './edited-value';
import { isEncrypted } from './encrypted';
import { doubtsAboutLinks } from './links';
import { doubtsAbout, meets, relocate } from './relocate';
import { Rewrite } from './rewrite';
import { type Goal, goalOf, type Route, routeOf } from './route';

/** One document with one API version, in every overlay and environment that has it so. */
export type DocumentVariants = readonly [Resource, ...Resource[]];

/** What a route does to a resource itself, leaving aside whatever refers to it. */
interface Converted {
  readonly edits: readonly FieldEdit[];
  readonly doubts: readonly string[];
  /** What each variant has to be built as afterwards. */
  readonly expected: ReadonlyMap<Resource, Value>;
}

/** The conversion of one document, which all the overlays that share it ask about. */
type Offer = { readonly route: Route; readonly doubts: readonly string[] } | null;

const offers = new WeakMap<Snapshot, (document: Document) => ReadonlyMap<string, () => Offer>>();

/** By API version, for the few documents that are asked about. */
function offersIn(snapshot: Snapshot): (document: Document) => ReadonlyMap<string, () => Offer> {
  const documents = groupBy(snapshot.resources, ({ document }) => document);
  const asked = new Map<Document, ReadonlyMap<string, () => Offer>>();
  const byVersion = (document: Document) =>
    Array.from(
      groupBy(documents.get(document) ?? [], ({ apiVersion }) => apiVersion),
      ([apiVersion, variants]) => [apiVersion, lazy(() => offerFor(variants, goalOf(variants, snapshot)))] as const,
    );
  return (document) => cached(asked, document, () => new Map(byVersion(document)));
}

/** Null when no conversion towards `goal` can be right, or none is needed. */
export function offerFor(variants: DocumentVariants, goal: Goal): Offer {
  const [{ kind, apiVersion }] = variants;
  const route = routeOf(kind, apiVersion, goal);
  if (!route?.steps.length) return null;
  try {
    const converted = convert(variants, route);
    return changesAnything(converted) ? { route, doubts: unique(converted.doubts) } : null;
  } catch (error) {
    if (error instanceof Declined) return null;
    throw error;
  }
}

/**
 * The fix that moves a resource, and whatever refers to it, to the newest API version that its pinned release serves.
 * Undefined when there is none that can be right; with `field`, also when the conversion does not move that field.
 */
export function conversionFix(resource: Resource, snapshot: Snapshot, field?: Path): Fix | undefined {
  const { operator, apiVersion, document } = resource;
  if (!conversionsOf(operator).length || isEncrypted(document.file) || offeredVersions(resource).length > 1)
    return undefined;
  const shared = cached(offers, snapshot, offersIn)(document).get(apiVersion);
  // A branch of a template is a reading of its own, which the snapshot does not list.
  const offer = shared ? shared() : offerFor([resource], goalOf([resource], snapshot));
  if (!offer) return undefined;
  const { route, doubts } = offer;
  if (field && !route.moves.some(({ from }) => from.length === field.length && meets(from, field))) return undefined;
  return { ...summaryOf(resource, route, doubts), edits: [], converts: true };
}

export const changesAnything = ({ expected }: Converted): boolean =>
  [...expected].some(([resource, value]) => resource.value !== value);

export function summaryOf({ title }: Resource, route: Route, doubts: readonly string[]): Omit<Fix, 'edits'> {
  const deed =
    route.apiVersion === route.from
      ? `Brings ${title} up to date with its operator's release.`
      : `Converts ${title} to \`${route.apiVersion}\`.`;
  return { safety: doubts.length ? 'review' : 'safe', description: [deed, ...unique(doubts)].join(' ') };
}

/** The first place that wrote an API version. It is not the document when a patch replaces the version. */
export const versionSiteOf = (writers: readonly FieldSite[], apiVersion: Value | undefined): FieldSite | undefined =>
  writers.findLast((site) => writtenAt(site) === apiVersion);

export function convert(variants: DocumentVariants, route: Route): Converted {
  const [first] = variants;
  const { document } = first;
  const branches = (document.branches ?? []).flatMap((branch) => manifestOf(branch) ?? []);
  const readings = [...variants, ...branches.map((branch) => first.readAs(branch))];
  const rewrites = readings.map((resource) => new Rewrite(resource, route));
  for (const rewrite of rewrites) for (const step of route.steps) step.adjust?.(rewrite);

  const site = versionSiteOf(first.sitesOf(['apiVersion']), route.from) ?? first.siteOf(['apiVersion']);
  const version: FieldEdit[] = route.apiVersion === route.from ? [] : [{ op: 'set', site, value: route.apiVersion }];
  const documents = site.document === document ? unique(readings.map((each) => each.document)) : [];
  const moved = documents.map((each) => relocate({ document: each, path: rootOf(each) }, [], route.moves));
  const doubts = [
    ...doubtsAboutLinks(first.file, route.snapshot),
    ...rewrites.flatMap((each) => each.doubts),
    ...doubtsAbout(moved.flatMap(({ holders }) => holders)),
  ];
  if (document.form === 'embedded' && route.steps.some((step) => step.moves && step.from !== step.to))
    doubts.push('It is laid out as its chart wants it: check that every field has moved.');
  return {
    edits: [
      ...version,
      ...distinctEdits(rewrites.flatMap((rewrite) => rewrite.edits.map(({ edit }) => edit))),
      ...moved.flatMap(({ edits }) => edits),
    ],
    doubts,
    expected: new Map(rewrites.map((rewrite) => [rewrite.resource, builtAfter(rewrite, route)])),
  };
}

/** Some charts take a resource's body under a `spec` of their own. */
const rootOf = ({ form, value }: Document): Path =>
  form === 'embedded' && isMapping(valueAt(value, 'spec', 'spec')) ? ['spec'] : [];

function builtAfter({ resource, edits }: Rewrite, route: Route): Value {
  const { value, document } = resource;
  const built = new EditedValue(route.apiVersion === route.from ? value : { ...value, apiVersion: route.apiVersion });
  for (const edit of distinctEdits(edits.map(({ edit, path }) => ({ ...edit, site: { document, path } }))))
    built.apply(edit);
  if (!route.moves.length) return built.value;
  const whole = { file: document.file, form: document.form, value: built.value, offsetOf: () => 0 };
  for (const edit of relocate({ document: whole, path: rootOf(document) }, [], route.moves).edits) built.apply(edit);
  return built.value;
}
