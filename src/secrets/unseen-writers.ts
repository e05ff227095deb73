import { type Deployed, namespaceOf } from '../deploy/deployed';
import { compare, mayMeet } from '../deploy/environments/compare';
import type { Site } from '../manifests/document';
import { mapScalars } from '../manifests/rewrite';
import { mappingAt, type Path, textAt, type Value, valueAt } from '../manifests/value';
import type { SecretGraph } from './graph';
import { identityOf, literalsIn, mayBecome, mayShareNamespace } from './names';
import { ownName } from './parts';
import type { Lookup } from './resolution';
import { scriptedSecrets } from './scripts';

/** A sign that something which we cannot read provides a name. */
export interface UnseenWriter {
  /** The same on base and head. */
  readonly id: string;
  readonly site: Site;
  /** As messages name it. */
  readonly title: string;
  /** It is known to write the name, and not only to mention it. */
  readonly isProven?: boolean;
}

/** Kubernetes' own kinds and Flux's sources write no Secret. */
const writesNothing = /^(?:[a-z]*|.*\.k8s\.io|(?!helm)\w+\.toolkit\.fluxcd\.io)$/;

/** A templated name, a script, a remote chart, or a kind that we do not know. */
export const unseenWriters = (lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[] => [
  ...templated(lookup, name, graph),
  ...mentions(lookup, name, graph),
  ...(lookup.kind === 'Secret' ? [...scripted(lookup, name, graph), ...released(lookup, name, graph)] : []),
];

const signAt = (object: Deployed, path: Path): UnseenWriter => ({
  id: `${identityOf(object)}\0${path.filter((step) => typeof step === 'string').join('.')}`,
  site: object.siteOf(path),
  title: object.title || 'a chart',
});

const isNear = (object: Deployed, { from }: Lookup): boolean => object.isInUse && mayMeet(object.target, from.target);

/** Enough of the name is written out to tell it from most others. */
const isTelling = (written: Value | undefined): boolean => literalsIn(written).some((literal) => /\w\w/.test(literal));

function templated(lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[] {
  const { kind, namespace, from } = lookup;
  return graph
    .nameless(kind)
    .filter(({ resource, writer, namespace: own }) => {
      const written = writer ? writer.writtenName : valueAt(resource.value, ...ownName);
      if (!isNear(resource, lookup) || !mayShareNamespace(own, namespace) || !mayBecome(written, name)) return false;
      // Any name in any namespace would explain every slip in the repository.
      const isPlaced = typeof own === 'string' ? own === namespace : graph.isClusterScoped(kind);
      return isPlaced || isTelling(written) || compare(resource.target, from.target) === 'same-unit';
    })
    .map(({ resource, writer }) => signAt(resource, writer?.pathOf(writer.output.name) ?? ownName));
}

const scripted = ({ namespace }: Lookup, name: string, { surroundings }: SecretGraph): UnseenWriter[] =>
  (surroundings ? scriptedSecrets(surroundings.sources) : [])
    .filter((each) => mayShareNamespace(each.namespace, namespace))
    .filter((each) => each.name === name || (isTelling(each.name) && mayBecome(each.name, name)))
    .map(({ site, name: written }) => ({
      id: site.file.path,
      site,
      title: '`kubectl create secret`',
      isProven: written === name,
    }));

/** An object of a kind that we do not know, or a chart's values, spell the name other than to read it. */
function mentions(lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[] {
  return graph.readers.objectsNaming(name).flatMap((object) => {
    if (!isNear(object, lookup) || (object.kind && writesNothing.test(object.group)) || graph.describes(object))
      return [];
    const paths = pathsOf(name, object);
    if (object.document !== lookup.from.document) return paths.map((path) => signAt(object, path));
    // The reader is no witness for itself, unless it also sets up a Secret of that name.
    const read = new Set(graph.readers.in(object).map(({ path }) => path.join()));
    return paths
      .filter((path) => !read.has(path.join()) && path.some((step) => /secret/i.test(`${step}`)))
      .map((path) => signAt(object, path));
  });
}

/** Where an object spells a name, other than in a field that plainly reads what exists. */
function pathsOf(name: string, { value }: Deployed): Path[] {
  const paths: Path[] = [];
  mapScalars(value, (scalar, path) => {
    const reads = path
      .slice(-2)
      .some((step) => /^existing|secret(?:Key)?Refs?$|^(?:imagePullSecrets|labels)$/i.test(`${step}`));
    if (scalar === name && !reads) paths.push([...path]);
    return scalar;
  });
  return paths;
}

/** By Helm's convention a chart names its Secret after the release, then the chart or one of its subcharts. */
function released(lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[] {
  return graph.releases().flatMap((object) => {
    const spec = mappingAt(object.value, 'spec');
    const target = textAt(spec, 'targetNamespace');
    const release =
      textAt(spec, 'releaseName') ??
      textAt(spec, 'source', 'helm', 'releaseName') ??
      (target ? `${target}-${object.name}` : object.name);
    if (!release || !name.startsWith(release) || !isNear(object, lookup)) return [];
    const namespace = target ?? valueAt(spec, 'destination', 'namespace') ?? namespaceOf(object);
    if (!mayShareNamespace(namespace, lookup.namespace)) return [];
    const values = mappingAt(spec.values ?? valueAt(spec, 'source', 'helm', 'valuesObject'));
    const chart = textAt(spec, 'chart', 'spec', 'chart') ?? textAt(spec, 'source', 'chart');
    const listed = Object.keys(mappingAt(values, 'secrets'));
    const subcharts = Object.keys(values).filter((key) => valueAt(values, key, 'enabled') === true);
    // Values that name a Secret mean one from elsewhere, unless they also spell it out under `secrets`.
    const isOwn = object.document === lookup.from.document;
    const endings = [...listed, ...subcharts, ...(isOwn || !chart ? [] : [chart])];
    const isNamedSo =
      name === release ? !isOwn || listed.length > 0 : endings.some((each) => name === `${release}-${each}`);
    return isNamedSo ? signAt(object, ownName) : [];
  });
}
