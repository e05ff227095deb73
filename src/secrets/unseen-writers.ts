import { type Deployed, namespaceOf } from '../deploy/deployed';
import { mayMeet } from '../deploy/environments/compare';
import type { Site } from '../manifests/document';
import { mapScalars } from '../manifests/rewrite';
import { mappingAt, type Path, valueAt } from '../manifests/value';
import type { SecretGraph } from './graph';
import { identityOf, mayBecome, mayShareNamespace } from './names';
import { ownName } from './parts';
import type { Lookup } from './resolution';
import type { Writer } from './writer';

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

/** Annotations with which Reflector, kubernetes-replicator and Config Syncer copy a Secret to other namespaces. */
const copies = /^(?:reflector\.v1\.k8s\.emberstack\.com\/|replicator\.v1\.mittwald\.de\/|kubed\.appscode\.com\/sync$)/;

/** Kubernetes' own kinds and Flux's sources write no Secret. */
const writesNothing = /^(?:[a-z]*|.*\.k8s\.io|(?!helm)\w+\.toolkit\.fluxcd\.io)$/;

/** A templated name, a copy from another namespace, a remote chart, a kind that we do not know, or Terraform. */
export function unseenWriters(lookup: Lookup, name: string, graph: SecretGraph): UnseenWriter[] {
  const { kind, namespace, from } = lookup;
  const signAt = (object: Deployed, path: Path, isProven?: boolean): UnseenWriter => ({
    id: `${identityOf(object)}\0${path.filter((step) => typeof step === 'string').join('.')}`,
    site: object.siteOf(path),
    title: object.title || 'a chart',
    isProven,
  });
  const isNear = (object: Deployed) => object.isInUse && mayMeet(object.target, from.target);

  const templated = graph
    .nameless(kind)
    .filter(({ resource, writer, namespace: own }) => {
      const written = writer ? writer.writtenName : valueAt(resource.value, ...ownName);
      return isNear(resource) && mayShareNamespace(own, namespace) && mayBecome(written, name);
    })
    .map(({ resource, writer }) => signAt(resource, writer?.pathOf(writer.output.name) ?? ownName));
  const copied = (kind === 'Secret' ? (graph.writersByName().get(name) ?? []) : [])
    .filter((writer) => isNear(writer.resource) && mayBeCopied(writer))
    .map(({ resource }) => signAt(resource, ownName));
  const mentions = graph.readers
    .objectsNaming(name)
    .filter(isNear)
    .flatMap((object) => {
      const isImplied = kind === 'Secret' && graph.readers.impliedBy(object).includes(name);
      if (isImplied) return mayShareNamespace(namespaceOf(object), namespace) ? signAt(object, ownName, true) : [];
      return object.kind && writesNothing.test(object.group)
        ? []
        : pathsOf(name, object).map((path) => signAt(object, path));
    });
  const inTerraform = graph.readers
    .terraformNaming(name)
    .map((site) => ({ id: site.file.path, site, title: 'Terraform' }));
  return [...templated, ...copied, ...mentions, ...(kind === 'Secret' ? inTerraform : [])];
}

const mayBeCopied = (writer: Writer): boolean =>
  [writer.stated('annotations'), valueAt(writer.resource.value.metadata, 'annotations')].some((annotations) =>
    Object.keys(mappingAt(annotations)).some((key) => copies.test(key)),
  );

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
