import { isIn } from '../../catalog/releases';
import type { FieldSite, Part } from '../../manifests/document';
import type { Manifest } from '../../manifests/manifest';
import { isMapping, type Mapping, type Path, type Value } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

/** The kinds that hold an ExternalSecret's `spec`. */
export const fetchingKinds = ['ExternalSecret', 'ClusterExternalSecret'];
export const storeKinds = ['SecretStore', 'ClusterSecretStore'];

/** Where the cluster-wide kinds hold the `spec` of the resources that they make. */
export const innerSpec: Path = ['spec', 'externalSecretSpec'];
export const innerPushSpec: Path = ['spec', 'pushSecretSpec'];

const nothing: Mapping = {};
const noItems: readonly Value[] = [];

/** `mappingAt` and `listAt` without the cost of a path, for the rules that run on every ExternalSecret. */
export const asMapping = (value: Value | undefined): Mapping => (isMapping(value) ? value : nothing);
export const asList = (value: Value | undefined): readonly Value[] => (Array.isArray(value) ? value : noItems);

export const isFetching = ({ group, kind }: Manifest): boolean =>
  group === 'external-secrets.io' && fetchingKinds.includes(kind);

/** The `spec` of an ExternalSecret, or of those that a ClusterExternalSecret makes. Empty for other kinds. */
export function specOf({ kind, value }: Manifest): Mapping {
  if (kind === 'ExternalSecret') return asMapping(value.spec);
  return kind === 'ClusterExternalSecret' ? asMapping(asMapping(value.spec).externalSecretSpec) : nothing;
}

/** The rules see one resource in turn, so the last answer is all that is worth keeping. */
export function keepingLast<T, Rest extends unknown[]>(make: (resource: Resource, ...rest: Rest) => T): typeof make {
  let last: { resource: Resource; answer: T } | undefined;
  return (resource, ...rest) =>
    (last?.resource === resource ? last : (last = { resource, answer: make(resource, ...rest) })).answer;
}

/** Which rare fields the items of `data` and `dataFrom` have, so that most resources are passed over at once. */
export const outlineOf = keepingLast((resource) => {
  const { data, dataFrom } = specOf(resource);
  const outline = { items: 0, hasSourceRef: false, hasVersion: false };
  const note = (item: Value): void => {
    const { sourceRef, remoteRef, extract } = asMapping(item);
    outline.items++;
    outline.hasSourceRef ||= sourceRef !== undefined || !isMapping(item);
    outline.hasVersion ||= asMapping(remoteRef ?? extract).version !== undefined;
  };
  asList(data).forEach(note);
  asList(dataFrom).forEach(note);
  return outline;
});

export const pathIn = ({ kind }: Manifest, ...path: Path): Path =>
  kind === 'ClusterExternalSecret' ? [...innerSpec, ...path] : ['spec', ...path];

export const siteIn = (manifest: Manifest, path: Path, part?: Part): FieldSite =>
  manifest.siteOf(pathIn(manifest, ...path), part);

const firstServed: Readonly<Record<string, string>> = { v1beta1: '0.5.0', v1: '0.16.0' };

/**
 * The range of releases from `release` on, or undefined if those are all that serve the manifest's API version:
 * a v1 manifest tells that the operator is recent, even when no pin does.
 */
export function releasesSince({ version }: Manifest, release: string): string | undefined {
  const range = `>=${release}`;
  return Object.hasOwn(firstServed, version) && isIn(firstServed[version] ?? '', range) ? undefined : range;
}

/** One place where an ExternalSecret asks a store for something. */
export interface Request {
  /** Of the `data` or `dataFrom` item, from the spec. */
  readonly path: Path;
  readonly item: Mapping;
  /** Which field of the item names the remote secret. */
  readonly field: 'remoteRef' | 'extract' | 'find';
}

export function requestsOf(spec: Mapping): Request[] {
  const requests: Request[] = [];
  asList(spec.data).forEach((item, index) => {
    if (isMapping(item)) requests.push({ path: ['data', index], item, field: 'remoteRef' });
  });
  asList(spec.dataFrom).forEach((item, index) => {
    if (!isMapping(item) || !(item.extract || item.find)) return;
    requests.push({ path: ['dataFrom', index], item, field: item.find ? 'find' : 'extract' });
  });
  return requests;
}
