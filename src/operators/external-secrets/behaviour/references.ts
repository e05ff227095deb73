import { matchesOf, selectorsAt } from '../../../secrets/parts';
import type { Sighting } from '../../../secrets/usage';
import { isList, isMapping, lacks, type Path, type Value } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { innerPushSpec, innerSpec, outlineOf } from '../spec';
import { templateOf } from '../templates';

/** A Secret once for each key that the fields at `pattern` name. */
function withKeys(resource: Resource, secret: Sighting, pattern: Path): Sighting[] {
  const keyed = matchesOf(resource.value, pattern).flatMap(({ path, value }) =>
    typeof value === 'string' && value ? { ...secret, key: value, keyPath: path } : [],
  );
  return keyed.length ? keyed : [secret];
}

const templateSources = (resource: Resource, template: Path): Sighting[] =>
  selectorsAt(resource, [...template, 'templateFrom', '*', 'secret']).flatMap((secret) =>
    withKeys(resource, secret, [...secret.path.slice(0, -1), 'items', '*', 'key']),
  );

const storesAt = (resource: Resource, pattern: Path): Sighting[] =>
  selectorsAt(resource, pattern, 'SecretStore').map((store) => ({ ...store, isKindJudged: true }));

function ofExternalSecret(resource: Resource, spec: Path): Sighting[] {
  const store = storesAt(resource, [...spec, 'secretStoreRef']);
  const { hasSourceRef } = outlineOf(resource);
  if (!hasSourceRef && !templateOf(resource).templateFrom) return store;
  return [
    ...store,
    ...(hasSourceRef ? ['data', 'dataFrom'] : []).flatMap((list) => [
      ...storesAt(resource, [...spec, list, '*', 'sourceRef', 'storeRef']),
      ...selectorsAt(resource, [...spec, list, '*', 'sourceRef', 'generatorRef'], ''),
    ]),
    ...templateSources(resource, [...spec, 'target', 'template']),
  ];
}

const ofPushSecret = (resource: Resource, spec: Path): Sighting[] => [
  ...selectorsAt(resource, [...spec, 'secretStoreRefs', '*'], 'SecretStore'),
  // A template makes the keys that are pushed.
  ...selectorsAt(resource, [...spec, 'selector', 'secret']).flatMap((secret) =>
    lacks(resource.value, ...spec, 'template')
      ? withKeys(resource, secret, [...spec, 'data', '*', 'match', 'secretKey'])
      : secret,
  ),
  ...selectorsAt(resource, [...spec, 'selector', 'generatorRef'], ''),
  ...templateSources(resource, [...spec, 'template']),
];

/** Providers each have their own layout, but all select a credential with `name` and `key`, or in a `secretRef`. */
function credentialsIn(resource: Resource, value: Value | undefined, path: Path): Sighting[] {
  if (isList(value)) return value.flatMap((item, index) => credentialsIn(resource, item, [...path, index]));
  if (!isMapping(value)) return [];
  const field = String(path.at(-1));
  if (value.name === undefined || (value.key === undefined && !/secretRef$/i.test(field))) {
    return Object.entries(value).flatMap(([key, child]) => credentialsIn(resource, child, [...path, key]));
  }
  return field === 'credConfig' || value.type === 'ConfigMap' ? [] : selectorsAt(resource, path);
}

export function referencesOf(resource: Resource): Sighting[] {
  switch (resource.kind) {
    case 'ExternalSecret':
      return ofExternalSecret(resource, ['spec']);
    case 'ClusterExternalSecret':
      return ofExternalSecret(resource, innerSpec);
    case 'PushSecret':
      return ofPushSecret(resource, ['spec']);
    case 'ClusterPushSecret':
      return ofPushSecret(resource, innerPushSpec);
    default:
      return credentialsIn(resource, resource.value.spec, ['spec']);
  }
}
