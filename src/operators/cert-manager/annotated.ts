import type { Manifest } from '../../manifests/manifest';
import { mappingAt, type Path, type Value, valueAt } from '../../manifests/value';
import type { Output, Reference } from '../../secrets/behaviour';
import type { IncidentalKind } from '../../secrets/incidental';
import { nameKey } from '../../secrets/names';
import { matchesOf } from '../../secrets/parts';
import { uniqueBy } from '../../util/collections';
import { issuerNamed } from './issuers';

// cert-manager makes a Certificate for each TLS Secret of an annotated Ingress or Gateway, and names it after the Secret.

const marker =
  /cert-manager\.io\/(?:cluster-)?issuer|certmanager\.k8s\.io\/(?:cluster-)?issuer|kubernetes\.io\/tls-acme/;
const asking = new RegExp(`^(?:${marker.source})$`);

const asksForCertificates = (object: Value): boolean =>
  Object.entries(mappingAt(object, 'metadata', 'annotations')).some(
    ([key, value]) => asking.test(key) && value !== 'false',
  );

/** One Secret for each distinct name in `field` of the entries. */
export const annotatedOutput = (entries: Path, field: string): Pick<Output, 'each' | 'name'> => ({
  name: [field],
  each(object) {
    if (!asksForCertificates(object)) return [];
    const own = valueAt(object, 'metadata', 'namespace');
    // A listener's Secret in another namespace gets no Certificate.
    const named = matchesOf(object, entries).filter(
      ({ value }) => valueAt(value, field) && (!own || (valueAt(value, 'namespace') ?? own) === own),
    );
    return uniqueBy(named, ({ value }) => nameKey(valueAt(value, field))).map(({ path }) => path);
  },
});

function references({ value }: Manifest): Reference[] {
  const annotations = mappingAt(value, 'metadata', 'annotations');
  const named = (key: string, kind: Value | undefined, group?: Value) =>
    issuerNamed(['metadata', 'annotations', key], annotations[key], kind, group);
  return [
    ...named('cert-manager.io/cluster-issuer', 'ClusterIssuer'),
    ...named(
      'cert-manager.io/issuer',
      annotations['cert-manager.io/issuer-kind'],
      annotations['cert-manager.io/issuer-group'],
    ),
  ];
}

export const annotatedKinds: readonly IncidentalKind[] = [
  { group: 'networking.k8s.io', kind: 'Ingress', marker, references },
  { group: 'extensions', kind: 'Ingress', marker, references },
  { group: 'gateway.networking.k8s.io', kind: 'Gateway', marker, references },
];
