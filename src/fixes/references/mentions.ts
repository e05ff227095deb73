import { cached, groupBy, lazy, uniqueBy } from '../../util/collections';
import { isTestData } from '../../manifests/assertions';
import { below, type Document, type FieldSite } from '../../manifests/document';
import { isList, isMapping, type Mapping, type Path, textAt, type Value } from '../../manifests/value';
import { readYaml } from '../../manifests/yaml/read-yaml';
import type { Resource } from '../../releases/resource';
import { crdKind } from '../../schema/crd';
import type { Snapshot } from '../../secrets/snapshot';
import { directoriesAbove, directoryOf, isWithin } from '../../tree/paths';
import type { SourceFile } from '../../tree/source-file';
import { Declined, type Edit, siteKey } from '../../manifests/edit';
import type { Proposal } from '../proposal';
import { relocate } from '../../conversions/relocate';
import type { Route } from '../../conversions/route';

/** An API version outside any resource: in a health check, a test, a policy or a chart's values. */
interface VersionMention {
  readonly site: FieldSite;
  readonly apiVersion: string;
  /** What follows it in the same string, as in `group/version/Kind`. */
  readonly suffix: string;
  readonly kind: string | undefined;
  readonly name: string | undefined;
  /** It heads an object, or the part of one that a test expects. */
  readonly hasBody: boolean;
}

/** A mention moves when all the resources that it most likely means do, to one version. */
export function followMentions({ sources, resources }: Snapshot, routes: ReadonlyMap<Resource, Route>): Proposal[] {
  const oldVersions = new Set(
    [...routes.values()].flatMap(({ from, apiVersion }) => (from === apiVersion || !from.includes('/') ? [] : from)),
  );
  if (!oldVersions.size) return [];
  // Documents with the same text share one value, so a value stands for a resource only in that resource's file.
  const taken = new Map<SourceFile, Set<Value>>();
  for (const { document } of resources) cached(taken, document.file, () => new Set()).add(document.value);
  const pattern = new RegExp([...oldVersions].map((version) => version.replaceAll('.', '\\.')).join('|'));
  const documents = sources.filesContaining(pattern).flatMap((file) => {
    if (isTestData(file.path, sources.tree)) return readYaml(file).documents;
    // A manifest with that version is a resource or a patch, which is converted as such or not at all.
    const isManifest = ({ value }: Document) =>
      textAt(value, 'kind') && oldVersions.has(textAt(value, 'apiVersion') ?? '');
    return sources.read(file).documents.filter((each) => !isManifest(each) && textAt(each.value, 'kind') !== crdKind);
  });

  const byVersion = groupBy(resources, ({ apiVersion }) => apiVersion);
  const byName = lazy(() => groupBy(resources, nameKey));
  const answers = new Map<string, (Route | undefined)[]>();
  return documents
    .flatMap((document) => mentionsIn(document, oldVersions, taken.get(document.file) ?? new Set()))
    .flatMap((mention) => {
      const { site, apiVersion, kind } = mention;
      const named = byName().get(nameKey(mention));
      const file = site.document.file.path;
      const [route, ...rivals] = cached(
        answers,
        [apiVersion, kind, named?.[0].name, directoryOf(file)].join('\0'),
        () =>
          uniqueBy(
            meantBy(mention, named ?? byVersion.get(apiVersion) ?? []).map((resource) => routes.get(resource)),
            (each) => each?.apiVersion,
          ),
      );
      return route && !rivals.length && takes(route, kind) ? proposalFor(mention, route) : [];
    });
}

const nameKey = ({ apiVersion, kind, name }: VersionMention | Resource): string => `${apiVersion}\0${kind}\0${name}`;

function takes({ steps, fromKind }: Route, kind: string | undefined): boolean {
  // A hand-over has no steps.
  if (!steps.length) return kind === fromKind;
  const versionSteps = steps.filter(({ from, to }) => from !== to);
  return versionSteps.length > 0 && versionSteps.every(({ kinds }) => !kind || kinds.includes(kind));
}

function proposalFor(mention: VersionMention, route: Route): Proposal[] {
  const { site, hasBody } = mention;
  const edits = editsFor(mention, route);
  if (!edits.length) return [];
  const changesLayout =
    hasBody && (!route.steps.length || route.steps.some((step) => step.from !== step.to && step.adjust));
  const doubt = changesLayout ? ' Check that the fields below it suit that version.' : '';
  const deeds = [
    { file: site.document.file.path, description: `Moves a reference to \`${route.apiVersion}\`.${doubt}` },
  ];
  return [{ key: siteKey(site), safety: doubt ? 'review' : 'safe', deeds, edits, subjects: [], expected: new Map() }];
}

function editsFor({ site, suffix, hasBody }: VersionMention, { apiVersion, moves, fromKind, kind }: Route): Edit[] {
  try {
    const holder = { ...site, path: site.path.slice(0, -1) };
    const body = hasBody ? relocate(holder, [], moves).edits : [];
    const newKind: Edit[] =
      suffix || kind === fromKind ? [] : [{ op: 'set', site: below(holder, 'kind'), value: kind }];
    return [
      { op: 'set', site, value: apiVersion + (kind === fromKind ? suffix : suffix && `/${kind}`) },
      ...newKind,
      ...body,
    ];
  } catch (error) {
    // A test may hold a broken object on purpose.
    if (error instanceof Declined) return [];
    throw error;
  }
}

function mentionsIn(document: Document, versions: ReadonlySet<string>, taken: ReadonlySet<Value>): VersionMention[] {
  const found: VersionMention[] = [];
  const visit = (value: Value, path: Path, holder: Mapping | undefined): void => {
    if (typeof value === 'string') {
      const [, apiVersion = '', suffix = ''] = /^([\w.-]+\/\w+)(\/[A-Z]\w+)?$/.exec(value) ?? [];
      if (!versions.has(apiVersion)) return;
      found.push({
        site: { document, path },
        apiVersion,
        suffix,
        kind: suffix.slice(1) || textAt(holder, 'kind'),
        name: textAt(holder, 'name') ?? textAt(holder, 'metadata', 'name'),
        hasBody: path.at(-1) === 'apiVersion' && isMapping(holder?.spec),
      });
    } else if (isList(value)) value.forEach((item, index) => visit(item, [...path, index], undefined));
    // An operation of a JSON patch follows the resource that it is applied to.
    else if (isMapping(value) && !taken.has(value) && !('op' in value))
      for (const [key, child] of Object.entries(value)) visit(child, [...path, key], value);
  };
  visit(document.value, [], undefined);
  return found;
}

/** Those of its kind, or else of any, in the nearest directory above it that has some. */
function meantBy({ site, kind }: VersionMention, resources: readonly Resource[]): Resource[] {
  const ofKind = resources.filter((resource) => resource.kind === kind);
  for (const directory of directoriesAbove(site.document.file.path)) {
    const near = (ofKind.length ? ofKind : resources).filter(({ file }) => isWithin(file, directory));
    if (near.length) return near;
  }
  return [];
}
