import { below, type Document, type FieldSite } from '../../manifests/document';
import type { Selection } from '../../manifests/kustomize/step';
import { splitApiVersion } from '../../manifests/manifest';
import { isList, listAt, textAt } from '../../manifests/value';
import { Declined, type Edit, writtenAt } from '../../manifests/edit';
import { relocate } from '../../conversions/relocate';
import type { Route } from '../../conversions/route';
import { schemaComments } from './schema-comments';

const swapped = (site: FieldSite, from: string, to: string): Edit[] =>
  from !== to && writtenAt(site) === from ? [{ op: 'set', site, value: to }] : [];

/** The edits that keep a patch or a replacement doing the same to a resource that takes `route`. */
export function followSelection({ site, targeted, patches, replacement }: Selection, route: Route): Edit[] {
  const fieldPaths = replacement
    ? listAt(writtenAt(replacement), 'fieldPaths').map((_, index) => below(replacement, 'fieldPaths', index))
    : [below(site, 'fieldPath')];
  return [
    ...(targeted ? followSelector(site, route) : []),
    ...fieldPaths.flatMap((path) => followPath(path, '.', undefined, route)),
    ...patches().flatMap((patch) => followPatch(patch, route)),
  ];
}

/** The `apiVersion` and `kind` of the mapping at `site`. */
export const followType = (site: FieldSite, { from, apiVersion, fromKind, kind }: Route): Edit[] => [
  ...swapped(below(site, 'apiVersion'), from, apiVersion),
  ...swapped(below(site, 'kind'), fromKind, kind),
];

export function followSelector(site: FieldSite, route: Route): Edit[] {
  const { from, apiVersion } = route;
  const [[oldGroup, oldVersion], [group, version]] = [splitApiVersion(from), splitApiVersion(apiVersion)];
  const edits = [
    ...swapped(below(site, 'group'), oldGroup, group),
    ...swapped(below(site, 'version'), oldVersion, version),
    ...followType(site, route),
  ];
  if (edits.length && !['group', 'kind', 'apiVersion'].some((field) => writtenAt(below(site, field))))
    throw new Declined('a Kustomize target selects it by version alone, as it may objects of other groups');
  return edits;
}

function followPatch(document: Document, route: Route): Edit[] {
  const root = { document, path: [] };
  if (isList(document.value)) return document.value.flatMap((_, index) => followOperation(below(root, index), route));
  return [...followType(root, route), ...relocate(root, [], route.moves).edits, ...schemaComments(document, route)];
}

function followOperation(operation: FieldSite, route: Route): Edit[] {
  const value = below(operation, 'value');
  if (writtenAt(below(operation, 'path')) === '/apiVersion') return swapped(value, route.from, route.apiVersion);
  return [
    ...followPath(below(operation, 'path'), '/', value, route),
    ...followPath(below(operation, 'from'), '/', undefined, route),
  ];
}

/** Rewrites a JSON pointer or a dotted path that is written at `site`, and the `value` that goes there. */
function followPath(site: FieldSite, separator: '/' | '.', value: FieldSite | undefined, route: Route): Edit[] {
  const written = textAt(writtenAt(site));
  if (written === undefined || !route.moves.length) return [];
  const lead = written.startsWith(separator) ? separator : '';
  // A dot inside `[name=a.b]` does not end the step.
  const steps = written.slice(lead.length).split(separator === '/' ? '/' : /\.(?![^[]*\])/);
  const { place, edits } = relocate(value ?? below(site, 'no value'), steps, route.moves);
  return [...swapped(site, written, lead + place.join(separator)), ...edits];
}
