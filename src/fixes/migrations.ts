import { followCapabilities, offeredVersions } from '../conversions/capabilities';
import { conversionsOf } from '../conversions/conversion';
import { changesAnything, convert, summaryOf, type DocumentVariants, versionSiteOf } from '../conversions/convert';
import { isEncrypted } from '../conversions/encrypted';
import type { HandedOver } from '../conversions/hand-over';
import { type Goal, goalOf, type Route, routeOf, successorOf } from '../conversions/route';
import type { Analysis } from '../findings/analysis';
import { type FieldSite, fileOf } from '../manifests/document';
import { Declined, distinctEdits, siteKey, writtenAt } from '../manifests/edit';
import { type Item, sitesThatWrote } from '../manifests/kustomize/item';
import type { Selection } from '../manifests/kustomize/step';
import { splitApiVersion } from '../manifests/manifest';
import { type Mapping, textAt } from '../manifests/value';
import type { Resource } from '../releases/resource';
import { cached, groupBy, unique } from '../util/collections';
import { listed } from '../util/words';
import type { Brief } from './attempt';
import { handOverOf, type PatchFollower } from './hand-overs';
import type { Unfixed, Proposal } from './proposal';
import { chartSelections } from './references/chart-patches';
import { followSelection } from './references/patches';
import { replacementSelections } from './references/replacements';
import { schemaComments } from './references/schema-comments';
import { ignoredSelections, unreadOverlay } from './references/unread-overlays';

/** The conversion of resources that have to move together, with the patches that reach them. */
export interface Migration extends Proposal {
  readonly routes: ReadonlyMap<Resource, Route>;
  /** The rest is for a hand-over. Each store goes before the document of its `site`. */
  readonly stores: readonly (NonNullable<HandedOver['store']> & { readonly site: FieldSite })[];
  readonly amendments: HandedOver['amendments'];
  readonly successors: HandedOver['successors'];
}

export interface Migrations {
  readonly proposals: readonly Migration[];
  readonly leftOut: readonly Unfixed[];
}

/** One written API version, and the resources that get theirs from it. */
interface Unit {
  readonly key: string;
  readonly variants: DocumentVariants;
  proposal?: Migration;
  /** Why it stays, completing "it is not converted because ...". */
  obstacle?: string;
  /** The units that share a patch or an encrypted file with it. */
  readonly tied: Set<Unit>;
}

const keyOf = (writers: readonly FieldSite[], value: Mapping): string => {
  const site = versionSiteOf(writers, value.apiVersion) ?? writers[0];
  return site ? siteKey(site) : '';
};

const itemKey = (item: Item): string => keyOf(sitesThatWrote(item, ['apiVersion']), item.value);

/** The conversions for the resources that are `wanted`, and why the others that need one have none. */
export function migrationsIn(
  { head: snapshot, workspace }: Analysis,
  { handOver: request = {}, bumps }: Pick<Brief, 'handOver' | 'bumps'>,
  isAsked: (resource: Resource) => boolean,
): Migrations {
  const successorFor = (resource: Resource) => (bumps ? undefined : successorOf(resource, snapshot, request));
  const convertible = snapshot.resources.filter((each) => conversionsOf(each.operator).length || successorFor(each));
  const staysWithItsOperator = ({ operator }: Resource) =>
    !request.storesOnly && (request.from ?? operator.id) === operator.id;
  const wanted = (each: Resource) => isAsked(each) && (staysWithItsOperator(each) || successorFor(each) !== undefined);
  if (!convertible.some(wanted)) return { proposals: [], leftOut: [] };
  const units = new Map<string, Unit>();
  for (const [key, variants] of groupBy(convertible, (each) => keyOf(each.sitesOf(['apiVersion']), each.value)))
    units.set(key, { key, variants, tied: new Set() });

  const selections = [
    ...snapshot.built.selections,
    ...replacementSelections(snapshot),
    ...chartSelections(snapshot),
    ...ignoredSelections(snapshot, workspace.tree),
  ];
  const unread = unreadOverlay(snapshot);
  const reaching = selectionsBy(selections, 'matched');
  const missing = selectionsBy(selections, 'missed');
  const shared = new Map<Selection, Map<Unit, string>>();
  for (const unit of units.values()) {
    if (!unit.variants.some(wanted)) continue;
    try {
      const goal = successorFor(unit.variants[0]) ?? {
        ...goalOf(unit.variants, snapshot),
        staysIfServed: Boolean(bumps),
      };
      unit.proposal = propose(
        unit,
        goal,
        missing.get(unit.key) ?? [],
        (route) => (follow) =>
          (reaching.get(unit.key) ?? []).flatMap(({ selection, item }) => {
            const edits = follow(selection, item);
            const ignored = edits.map(({ site }) => fileOf(site).path).find((path) => !snapshot.sources.tree.has(path));
            if (ignored)
              throw new Declined(`a patch in ${ignored} has to change with it, and the config ignores that file`);
            if (edits.length) cached(shared, selection, () => new Map()).set(unit, route.apiVersion);
            return edits;
          }),
      );
      if (unit.proposal && unread) throw new Declined(`${unread} cannot be read, and may hold a patch that selects it`);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      unit.obstacle = error.message;
    }
  }

  for (const [selection, users] of shared) tieByPatch(selection, users, units);
  const encrypted = [...units.values()].filter(
    ({ proposal, obstacle, variants }) => (proposal ?? obstacle) && isEncrypted(variants[0].document.file),
  );
  for (const together of groupBy(encrypted, ({ variants }) => variants[0].file).values()) tie(together);

  const proposals: Migration[] = [];
  const leftOut: Unfixed[] = [];
  for (const group of groupsOf(units.values())) {
    const blocked = group.find(({ obstacle }) => obstacle);
    if (!blocked) proposals.push(joined(group.flatMap(({ proposal }) => proposal ?? [])));
    else
      for (const { variants, obstacle } of group) {
        const why = obstacle ?? `it has to move together with ${blocked.variants[0].title}, which cannot`;
        const { file, title } = variants[0];
        leftOut.push({ file, status: 'undone', cause: why, reason: `${title} is not converted because ${why}.` });
      }
  }
  return { proposals, leftOut };
}

/** A selection, and one resource as it was when the selection came to it. */
interface Contact {
  readonly selection: Selection;
  readonly item: Item;
}

const selectionsBy = (selections: readonly Selection[], side: 'matched' | 'missed'): Map<string, Contact[]> =>
  groupBy(
    selections.flatMap((selection) => selection[side].map((item) => ({ selection, item }))),
    ({ item }) => itemKey(item),
  );

function propose(
  { key, variants }: Unit,
  target: Goal,
  missing: readonly Contact[],
  followerFor: (route: Route) => PatchFollower,
): Migration | undefined {
  const [resource] = variants;
  const { kind, apiVersion, document, file } = resource;
  const { snapshot, handOver } = target;
  const isPinned = handOver !== undefined || variants.some(({ installation }) => installation.known);
  const offered = offeredVersions(resource);
  if (offered.length > 1 && !handOver) {
    if (offered.some(target.serves) || !isPinned) return undefined;
    throw new Declined('its template chooses between API versions, none of which is served');
  }
  const route = routeOf(kind, apiVersion, target);
  if (!route) {
    if (!isPinned || !snapshot.definitions.candidatesFor(resource).length) return undefined;
    throw new Declined(noRoute(apiVersion, target));
  }
  if (handOver) return handOverOf(key, variants, route, handOver, followerFor(route));
  if (!route.steps.length) return undefined;
  const converted = convert(variants, route);
  if (!changesAnything(converted)) return undefined;

  const woken = missing.flatMap(({ selection }) => (asksFor(selection, route.apiVersion) ? selection : []));
  const doubts = unique(woken.map(({ site }) => site.document.file.path)).map(
    (path) => `A patch in ${path} that misses it today, by its version, will start to apply.`,
  );
  const { safety, description } = summaryOf(resource, route, [...converted.doubts, ...doubts]);
  const wakingOverlays = new Set(woken.map(({ overlay }) => overlay));
  const isFree = ({ build }: Resource) => build?.overlays.some((overlay) => wakingOverlays.has(overlay));
  return {
    key,
    safety,
    deeds: [{ file, description }],
    edits: [
      ...converted.edits,
      ...followerFor(route)((selection) => followSelection(selection, route)),
      ...schemaComments(document, route),
      ...followCapabilities(document, route),
    ],
    subjects: variants,
    expected: new Map(variants.map((each) => [each, isFree(each) ? undefined : converted.expected.get(each)])),
    routes: new Map(variants.map((each) => [each, route])),
    stores: [],
    amendments: [],
    successors: new Map(),
  };
}

const noRoute = (apiVersion: string, { operator, releases }: Goal): string =>
  releases.length === 1
    ? `no conversion leads from \`${apiVersion}\` to a version that ${operator.title} ${releases[0]} serves`
    : `none of its API versions is served by every release that it may meet (${operator.title} ${listed(releases)})`;

function asksFor({ site, targeted }: Selection, apiVersion: string): boolean {
  const selector = writtenAt(site);
  return targeted
    ? textAt(selector, 'version') === splitApiVersion(apiVersion)[1]
    : textAt(selector, 'apiVersion') === apiVersion;
}

/** A patch that has to change can serve only one version, so all that it reaches move or stay as one. */
function tieByPatch(selection: Selection, users: ReadonlyMap<Unit, string>, units: ReadonlyMap<string, Unit>): void {
  const [first] = users;
  if (!first) return;
  const [unit, apiVersion] = first;
  tie([unit, ...users.keys()]);
  const staying = selection.matched.find((item) => {
    const other = units.get(itemKey(item));
    const isBuilt = other ?? item.value.apiVersion === unit.variants[0].apiVersion;
    return isBuilt && item.value.apiVersion !== apiVersion && (!other || users.get(other) !== apiVersion);
  });
  if (!staying) return;
  const { file } = staying.document;
  unit.obstacle ??= `a patch in ${selection.site.document.file.path} also reaches ${file.path}, which does not move with it`;
}

function tie([first, ...others]: readonly [Unit, ...Unit[]]): void {
  for (const other of others) {
    first.tied.add(other);
    other.tied.add(first);
  }
}

function groupsOf(units: Iterable<Unit>): Unit[][] {
  const seen = new Set<Unit>();
  return [...units].flatMap((unit) => {
    if (seen.has(unit) || !(unit.proposal ?? unit.obstacle)) return [];
    const group = new Set([unit]);
    for (const member of group) {
      seen.add(member);
      for (const other of member.tied) group.add(other);
    }
    return [[...group]];
  });
}

const joined = (parts: readonly Migration[]): Migration => ({
  key: parts[0]?.key ?? '',
  safety: parts.some(({ safety }) => safety === 'review') ? 'review' : 'safe',
  deeds: parts.flatMap(({ deeds }) => deeds),
  edits: distinctEdits(parts.flatMap(({ edits }) => edits)),
  subjects: parts.flatMap(({ subjects }) => subjects),
  expected: new Map(parts.flatMap(({ expected }) => [...(expected ?? [])])),
  routes: new Map(parts.flatMap(({ routes }) => [...routes])),
  stores: parts.flatMap(({ stores }) => stores),
  amendments: parts.flatMap(({ amendments }) => amendments),
  successors: new Map(parts.flatMap(({ successors }) => [...successors])),
  handOver: parts.find(({ handOver }) => handOver)?.handOver,
  reencrypts: parts.some(({ reencrypts }) => reencrypts),
});
