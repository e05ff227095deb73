import { isDeepStrictEqual } from 'node:util';
import { EditedValue } from '../../conversions/edited-value';
import { bodyOf, type HandedOver } from '../../conversions/hand-over';
import { mergeBetween, operationsBetween, spelled } from '../../conversions/operations';
import type { Route } from '../../conversions/route';
import { below, type Document, type FieldSite } from '../../manifests/document';
import { Declined, type Edit, isFieldEdit, writtenAt } from '../../manifests/edit';
import type { Item } from '../../manifests/kustomize/item';
import { jsonPatch } from '../../manifests/kustomize/json-patch';
import { valueForKustomize } from '../../manifests/kustomize/scalars';
import type { Selection } from '../../manifests/kustomize/step';
import { mergePatch } from '../../manifests/kustomize/strategic-merge';
import { isList, listAt, type Mapping, mappingAt, textAt, type Value } from '../../manifests/value';
import { followSelector, followType } from './patches';
import { schemaComments } from './schema-comments';

/** The edits that keep a patch doing the same to `item` once that belongs to another operator. */
export function rebuildSelection(
  { site, targeted, patches, replacement }: Selection,
  item: Item,
  route: Route,
  translate: HandedOver['translate'],
): Edit[] {
  const fieldPaths = replacement ? listAt(writtenAt(replacement), 'fieldPaths') : [writtenAt(below(site, 'fieldPath'))];
  if (fieldPaths.some((path) => path !== undefined && !/^\.?metadata\./.test(textAt(path) ?? '')))
    throw new Declined(`a replacement in ${site.document.file.path} names one of its fields`);

  const edits = targeted ? followSelector(site, route) : [];
  let before: Item | undefined = item;
  for (const document of patches()) {
    if (!before) break;
    const [patch, root] = [valueForKustomize(document), { document, path: [] }];
    const after: Item | undefined = isList(patch)
      ? jsonPatch(before, patch, root)
      : mergePatch(before, mappingAt(patch), root, {});
    if (!after && isList(patch)) throw new Declined(`a patch in ${document.file.path} does not apply to it`);
    const [old, now] = [bodyOf(translate(before.value)), bodyOf(translate((after ?? before).value))];
    const own = isList(patch) ? asOperations(document, old, now, route) : asMerge(document, old, now, route);
    edits.push(...(document.yaml || !targeted || !own.length ? own : [asString(site, document, own)]));
    before = after;
  }
  return edits;
}

/** A patch inside a quoted string has no lines of its own, so the string is written anew. */
function asString(target: FieldSite, { value }: Document, edits: readonly Edit[]): Edit {
  const site = { ...target, path: target.path.with(-1, 'patch') };
  if (typeof writtenAt(site) !== 'string') throw new Declined('a patch for it is not written as YAML lines of its own');
  const edited = edits.filter(isFieldEdit).reduce((state, edit) => state.apply(edit), new EditedValue(value));
  return { op: 'set', site, value: JSON.stringify(spelled(edited.value)) };
}

function asOperations(document: Document, old: Mapping, now: Mapping, { kind }: Route): Edit[] {
  const operations = listAt(document.value);
  const kept = operations.filter((each) => /^\/metadata\b/.test(textAt(each, 'path') ?? ''));
  const wanted: Value[] = [...kept.map(spelled), ...operationsBetween(old, now)];
  // Kustomize refuses a patch with no operation, which is left when all that it did went to the store.
  if (!wanted.length) wanted.push({ op: 'test', path: '/kind', value: kind });
  if (kept.length === operations.length && wanted.length === kept.length) return [];
  const site = (index: number) => ({ document, path: [index] });
  return [
    ...wanted.flatMap((value, index): Edit[] =>
      isDeepStrictEqual(value, operations[index]) ? [] : [{ op: 'set', site: site(index), value }],
    ),
    ...[...operations.keys()]
      .slice(wanted.length)
      .reverse()
      .map((index): Edit => ({ op: 'remove', site: site(index) })),
  ];
}

function asMerge(document: Document, old: Mapping, now: Mapping, route: Route): Edit[] {
  const { $patch: directive, ...written } = bodyOf(mappingAt(document.value));
  const wanted = directive === 'replace' ? mergeBetween({}, now) : mergeBetween(old, now);
  const site = (field: string) => ({ document, path: [field] });
  return [
    ...followType({ document, path: [] }, route),
    ...Object.entries(wanted).map(([field, value]): Edit => ({ op: 'set', site: site(field), value })),
    ...Object.keys(written).flatMap((field): Edit[] => (field in wanted ? [] : [{ op: 'remove', site: site(field) }])),
    ...schemaComments(document, route),
  ];
}
