import { manifest } from './manifests';

export const text = (more = {}) => ({ type: 'string', ...more });
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });

/** One entry of `spec.versions`, with these fields in its `spec` besides `itemPath`. */
export const version = (name, { fields = {}, spec = {}, ...rest } = {}) => ({
  name,
  served: true,
  storage: name === 'v1',
  schema: { openAPIV3Schema: object({ spec: object({ itemPath: text(), ...fields }, spec) }) },
  ...rest,
});

export const crdOf = (group, kind, versions, { scope = 'Namespaced', metadata = {}, ...spec } = {}) => {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, ...metadata },
    spec: { group, names: { kind, plural }, scope, versions, ...spec },
  };
};

export const itemCrd = (versions = [version('v1')], more = {}) =>
  crdOf('onepassword.com', 'OnePasswordItem', versions, more);

export const item = (spec = {}, { version: name = 'v1', ...rest } = {}) =>
  manifest(`onepassword.com/${name}`, 'OnePasswordItem', {
    ...rest,
    spec: { itemPath: 'vaults/prod/items/db', ...spec },
  });

const withoutConstraints = (schema) =>
  JSON.parse(
    JSON.stringify(schema, (key, value) => (key === 'constraints' && Array.isArray(value) ? undefined : value)),
  );

/** A release's CRD as the catalog knows it, less its CEL rules. */
export function shippedCrd(catalog, group, kind, release) {
  const { plural, namespaced, versions } = catalog.definitionAt(group, kind, release);
  const entries = versions.map(({ name, served, storage, deprecated, hasStatusSubresource, schema }) => ({
    name,
    served,
    storage,
    deprecated,
    subresources: hasStatusSubresource ? { status: {} } : undefined,
    schema: { openAPIV3Schema: withoutConstraints(schema) },
  }));
  return crdOf(group, kind, entries, {
    scope: namespaced ? 'Namespaced' : 'Cluster',
    names: { kind, plural },
    metadata: { name: `${plural}.${group}` },
  });
}

/** "severity effect file" for each new finding of a rule. */
export const verdicts = (report, rule) =>
  report.findings
    .filter((finding) => finding.rule === rule && finding.status === 'new')
    .map(({ severity, effect, file }) => `${severity} ${effect} ${file}`);
