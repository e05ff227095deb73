import { lazy } from '../util/collections';
import { isMapping, listAt, type Mapping, mappingAt, textAt, Unknown, type Value, valueAt } from '../manifests/value';
import { schemaOf } from './crd-schema';
import type { KindDefinition, VersionDefinition } from './definition';

export const crdKind = 'CustomResourceDefinition';

/** Kubernetes 1.22 and later do not serve this form of CRD. */
export const legacyCrdVersion = 'apiextensions.k8s.io/v1beta1';

export const isLegacyCrd = (crd: Value): boolean => textAt(crd, 'apiVersion') === legacyCrdVersion;

/** What a CRD of either form says. Undefined for anything else, and for a patch that lacks the names or versions. */
export function definitionOf(crd: Value): KindDefinition | undefined {
  const spec = mappingAt(crd, 'spec');
  const [group, kind] = [textAt(spec, 'group'), textAt(spec, 'names', 'kind')];
  if (textAt(crd, 'kind') !== crdKind || !group || !kind) return undefined;

  const legacy = isLegacyCrd(crd);
  const listed = listAt(spec, 'versions').filter(isMapping);
  const entries = listed.length || !legacy ? listed : [{ name: spec.version ?? null, served: true, storage: true }];
  const versions = entries.flatMap((entry) => versionOf(entry, spec, legacy) ?? []);
  if (!versions.length) return undefined;
  return {
    group,
    kind,
    plural: textAt(spec, 'names', 'plural') ?? '',
    namespaced: spec.scope !== 'Cluster',
    versions: versions.sort((a, b) => compareApiVersions(a.name, b.name)),
  };
}

function versionOf(entry: Mapping, spec: Mapping, legacy: boolean): VersionDefinition | undefined {
  const name = textAt(entry, 'name');
  if (!name) return undefined;
  const written = valueAt(entry.schema ?? spec.validation, 'openAPIV3Schema');
  const schema = lazy(() => (isMapping(written) ? schemaOf(written) : undefined));
  return {
    name,
    served: entry.served === true || entry.served instanceof Unknown,
    storage: entry.storage === true,
    deprecated: entry.deprecated === true,
    hasStatusSubresource: isMapping(valueAt(entry.subresources ?? spec.subresources, 'status')),
    keepsUnknownFields: (spec.preserveUnknownFields ?? legacy) !== false,
    fromController: false,
    get schema() {
      return schema();
    },
  };
}

function rankOf(version: string): number[] {
  const [, major, stage = 'stable', minor] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return major ? [['alpha', 'beta', 'stable'].indexOf(stage) + 1, Number(major), Number(minor ?? 0)] : [0, 0, 0];
}

/** Kubernetes' order of preference, least preferred first: v1alpha1, v1beta1, v1, v2. */
export function compareApiVersions(a: string, b: string): number {
  const other = rankOf(b);
  return rankOf(a).reduce((order, rank, index) => order || rank - (other[index] ?? 0), 0) || b.localeCompare(a, 'en');
}

export const versionNamed = (definition: KindDefinition | undefined, name: string): VersionDefinition | undefined =>
  definition?.versions.find((version) => version.name === name);

export const storageVersion = (definition: KindDefinition | undefined): VersionDefinition | undefined =>
  definition?.versions.find(({ storage }) => storage);

/** The names of the served versions, least preferred first. */
export const servedVersions = (definition: KindDefinition | undefined): string[] =>
  definition?.versions.filter(({ served }) => served).map(({ name }) => name) ?? [];
