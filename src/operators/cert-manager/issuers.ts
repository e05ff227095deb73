import type { Manifest } from '../../manifests/manifest';
import { lacks, type Path, Unknown, type Value, valueAt } from '../../manifests/value';
import type { Reference } from '../../secrets/behaviour';
import type { IncidentalKind } from '../../secrets/incidental';

const ownKinds = ['Issuer', 'ClusterIssuer'];

/** Its own issuers and the common external ones, by API group. */
const issuers = new Map([
  ['cert-manager.io', ownKinds],
  ['certmanager.k8s.io', ownKinds],
  ['awspca.cert-manager.io', ['AWSPCAIssuer', 'AWSPCAClusterIssuer']],
  ['cas-issuer.jetstack.io', ['GoogleCASIssuer', 'GoogleCASClusterIssuer']],
  ['cert-manager.k8s.cloudflare.com', ['OriginIssuer', 'ClusterOriginIssuer']],
  ['certmanager.step.sm', ['StepIssuer', 'StepClusterIssuer']],
]);

export const issuerKinds: readonly IncidentalKind[] = [...issuers].flatMap(([group, kinds]) =>
  kinds.map((kind) => ({ group, kind, isNamed: true })),
);

export const clusterIssuerKinds = [...issuers.values()].flat().filter((kind) => kind.includes('Cluster'));

/** Nothing for an issuer whose kind is not known. */
export function issuerNamed(
  path: Path,
  name: Value | undefined,
  kind: Value | undefined,
  group: Value | undefined,
): Reference[] {
  if (name == null || name === '' || kind instanceof Unknown || group instanceof Unknown) return [];
  const kinds = typeof group === 'string' && group ? issuers.get(group) : ownKinds;
  return (kinds ?? []).filter((each) => each === (kind || 'Issuer')).map((each) => ({ kind: each, path, name }));
}

export function issuerOf({ value }: Manifest): Reference[] {
  const at = (field: string) => valueAt(value, 'spec', 'issuerRef', field);
  // A branch of a template may still give the kind.
  if (at('kind') === undefined && !lacks(value, 'spec', 'issuerRef', 'kind')) return [];
  return issuerNamed(['spec', 'issuerRef', 'name'], at('name'), at('kind'), at('group'));
}
