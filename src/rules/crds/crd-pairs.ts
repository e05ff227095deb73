import { type CustomKind, customKindsOf } from '../../catalog/custom-kinds';
import type { Operator } from '../../catalog/operator';
import { sideFolderOf } from '../../deploy/environments/side-folders';
import type { Path } from '../../manifests/value';
import type { Crd } from '../../releases/definitions/crd';
import { whyUnread } from '../../releases/definitions/crd-files';
import type { Resource } from '../../releases/resource';
import type { Change } from '../../secrets/change';
import type { Snapshot } from '../../secrets/snapshot';
import type { SourceFile } from '../../tree/source-file';
import { cached, pairUp, unique, uniqueBy } from '../../util/collections';
import { count } from '../../util/words';
import type { Problem } from '../rule';

/** A CRD of a secret kind that the change touches. */
export interface TouchedCrd {
  readonly operator: Operator;
  readonly before: Crd;
  readonly after: Crd | undefined;
  /** It moves with a bump of its operator, so upstream made the changes and the upgrade guide tells of them. */
  readonly isRefresh: boolean;
}

export type EditedCrd = TouchedCrd & { readonly after: Crd };

const touched = new WeakMap<Change, readonly TouchedCrd[]>();

export const touchedCrds = (change: Change): readonly TouchedCrd[] =>
  cached(touched, change, ({ base, head }) =>
    base.definitions.index.files.length
      ? head.settings.operators.flatMap(customKindsOf).flatMap((each) => pairsOf(change, each))
      : [],
  );

export const editedCrds = (change: Change): EditedCrd[] =>
  touchedCrds(change).filter((each): each is EditedCrd => each.after !== undefined);

function pairsOf({ base, head, bumps }: Change, { operator, group, kind }: CustomKind): TouchedCrd[] {
  const isRefresh = bumps.some((bump) => bump.operator === operator);
  const isUsed = (snapshot: Snapshot) => snapshot.resourcesOf(operator.id).some((each) => each.kind === kind);
  if (isRefresh && !isUsed(base) && !isUsed(head)) return [];

  const isUnlisted = ({ path }: SourceFile) =>
    base.overlays.including(path).length > 0 && !head.overlays.including(path).length;
  const isUntouched = (file: SourceFile) =>
    base.sources.tree.get(file.path) === head.sources.tree.get(file.path) &&
    !isUnlisted(file) &&
    ![base, head].some(({ definitions }) => definitions.index.mayBePatched(file));
  const crdsOf = (side: Snapshot) =>
    side.definitions.index
      .filesFor(group, kind)
      .filter((file) => !sideFolderOf(file.path) && !isUntouched(file) && (side === base || !isUnlisted(file)))
      .flatMap((file) => side.definitions.index.crdsIn(file, group, kind));

  const earlier = crdsOf(base);
  if (!earlier.length) return [];
  const { pairs, onlyBefore } = pairUp(earlier, crdsOf(head), [
    ({ manifest }) => `${manifest.file}\0${manifest.build?.overlays.at(-1)}`,
    ({ manifest }) => manifest.file,
    ({ manifest }) => manifest.document.file.text,
    () => '',
  ]);
  const edited = pairs.filter(({ before, after }) => before.definition !== after.definition);
  // A CRD that no longer parses is reported as that, not as deleted.
  const isBroken = ({ manifest }: Crd) => {
    const file = head.sources.file(manifest.file);
    return file !== undefined && !isUnlisted(file) && whyUnread(head.sources.read(file)).length > 0;
  };
  const deleted = onlyBefore.filter((crd) => !isBroken(crd)).map((before) => ({ before, after: undefined }));
  return [...edited, ...deleted].map((pair) => ({ ...pair, operator, isRefresh }));
}

/** The resources that are judged by this CRD. */
export const usersOf = ({ manifest, definition }: Crd, operator: Operator, snapshot: Snapshot): Resource[] =>
  snapshot
    .resourcesOf(operator.id)
    .filter(
      (resource) =>
        resource.kind === definition.kind &&
        resource.isInUse &&
        snapshot.definitions.candidatesFor(resource).some(({ crd }) => crd?.manifest.document === manifest.document),
    );

/** Whether one of these certainly meets no other CRD. */
export const isCertainFor = (resources: readonly Resource[], { definitions }: Snapshot): boolean =>
  resources.some((resource) => definitions.candidatesFor(resource).length === 1);

export const manifestCount = (resources: readonly Resource[]): string =>
  count(unique(resources.map(({ document }) => document)).length, 'manifest');

/** Related locations for the manifests that a change affects, at the field that `pathOf` gives. */
export const tiesTo = (
  resources: readonly Resource[],
  pathOf: (resource: Resource) => Path,
  outcome: string,
): Problem['related'] =>
  uniqueBy(resources, ({ document }) => document).map((resource) => ({
    site: resource.siteOf(pathOf(resource)),
    message: `${resource.title} ${outcome}.`,
  }));
