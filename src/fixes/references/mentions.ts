import { cached, groupBy, unique } from '../../collections';
import type { Document, FieldSite } from '../../manifests/document';
import { splitApiVersion } from '../../manifests/manifest';
import { isList, isMapping, type Mapping, type Path, textAt, type Value } from '../../manifests/value';
import type { Resource } from '../../resource';
import { crdKind } from '../../schema/crd';
import type { Snapshot } from '../../snapshot';
import { directoryOf, isWithin } from '../../tree/paths';
import type { Edit } from '../edit';
import type { Route } from '../route';

/** An API version outside any resource: in a health check, a test assertion, a policy or a chart's values. */
interface Mention {
  readonly site: FieldSite;
  readonly apiVersion: string;
  /** What follows it in the same string, as in `group/version/Kind`. */
  readonly suffix: string;
  readonly kind: string | undefined;
  readonly name: string | undefined;
}

/** A mention moves when all the resources that it most likely means do, to one version. */
export function followMentions(snapshot: Snapshot, routes: ReadonlyMap<Resource, Route>): Edit[] {
  const left = new Set([...routes.values()].flatMap(({ from, apiVersion }) => (from === apiVersion ? [] : from)));
  if (!left.size) return [];
  const { sources } = snapshot;
  const taken = new Set(snapshot.resources.map(({ document }) => document.value));
  const pattern = new RegExp([...left].map((version) => version.replaceAll('.', '\\.')).join('|'));
  const mentions = sources
    .filesContaining(pattern)
    .flatMap((file) => sources.read(file).documents)
    .filter((document) => textAt(document.value, 'kind') !== crdKind && !isManifestOf(document, left))
    .flatMap((document) => mentionsIn(document, left, taken));
  if (!mentions.length) return [];

  const byVersion = groupBy(snapshot.resources, ({ apiVersion }) => apiVersion);
  const answers = new Map<string, (string | undefined)[]>();
  return mentions.flatMap((mention): Edit[] => {
    const { site, apiVersion, suffix, kind, name } = mention;
    const key = [apiVersion, kind, name, directoryOf(site.document.file.path)].join('\0');
    const [to, ...rivals] = cached(answers, key, () =>
      unique(meantBy(mention, byVersion.get(apiVersion) ?? []).map((resource) => routes.get(resource)?.apiVersion)),
    );
    return to && to !== apiVersion && !rivals.length ? [{ op: 'set', site, value: to + suffix }] : [];
  });
}

/** A resource or a patch, which is converted as one or not at all. */
const isManifestOf = ({ value }: Document, versions: ReadonlySet<string>): boolean =>
  versions.has(textAt(value, 'apiVersion') ?? '') && textAt(value, 'kind') !== undefined;

function mentionsIn(document: Document, versions: ReadonlySet<string>, taken: ReadonlySet<Value>): Mention[] {
  const found: Mention[] = [];
  const visit = (value: Value, path: Path, holder: Mapping | undefined): void => {
    if (typeof value === 'string') {
      const [apiVersion, last] = splitLast(value);
      const whole = versions.has(value);
      if (!whole && !(versions.has(apiVersion) && /^[A-Z]\w+$/.test(last))) return;
      found.push({
        site: { document, path },
        apiVersion: whole ? value : apiVersion,
        suffix: whole ? '' : `/${last}`,
        kind: whole ? textAt(holder, 'kind') : last,
        name: textAt(holder, 'name') ?? textAt(holder, 'metadata', 'name'),
      });
    } else if (isList(value)) value.forEach((item, index) => visit(item, [...path, index], undefined));
    // Operations of a JSON patch follow the resource that they are applied to.
    else if (
      isMapping(value) &&
      !taken.has(value) &&
      !('op' in value) &&
      !('spec' in value && path.length && 'kind' in value)
    )
      for (const [key, child] of Object.entries(value)) visit(child, [...path, key], value);
  };
  visit(document.value, [], undefined);
  return found;
}

function splitLast(text: string): [head: string, last: string] {
  const [group, rest] = splitApiVersion(text);
  const [version, last] = splitApiVersion(rest);
  return [`${group}/${version}`, last];
}

/** Those of its kind, and of its name if any has it, in the nearest directory above it that has some. */
function meantBy({ site, kind, name }: Mention, resources: readonly Resource[]): Resource[] {
  const ofKind = resources.filter((resource) => !kind || resource.kind === kind);
  const named = ofKind.filter((resource) => name && resource.name === name);
  for (let directory = site.document.file.path; directory !== '.'; ) {
    directory = directoryOf(directory);
    const near = (named.length ? named : ofKind).filter(({ file }) => isWithin(file, directory));
    if (near.length) return near;
  }
  return [];
}
