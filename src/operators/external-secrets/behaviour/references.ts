import type { Reference } from '../../../secrets/behaviour';
import { selectorsAt } from '../../../secrets/parts';
import { isList, isMapping, type Path, type Value } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { innerPushSpec, innerSpec } from '../spec';

const templateSources = (resource: Resource, template: Path): Reference[] =>
  selectorsAt(resource, [...template, 'templateFrom', '*', 'secret']);

const ofExternalSecret = (resource: Resource, spec: Path): Reference[] => [
  ...selectorsAt(resource, [...spec, 'secretStoreRef'], 'SecretStore'),
  ...['data', 'dataFrom'].flatMap((list) => [
    ...selectorsAt(resource, [...spec, list, '*', 'sourceRef', 'storeRef'], 'SecretStore'),
    ...selectorsAt(resource, [...spec, list, '*', 'sourceRef', 'generatorRef'], ''),
  ]),
  ...templateSources(resource, [...spec, 'target', 'template']),
];

const ofPushSecret = (resource: Resource, spec: Path): Reference[] => [
  ...selectorsAt(resource, [...spec, 'secretStoreRefs', '*'], 'SecretStore'),
  ...selectorsAt(resource, [...spec, 'selector', 'secret']),
  ...selectorsAt(resource, [...spec, 'selector', 'generatorRef'], ''),
  ...templateSources(resource, [...spec, 'template']),
];

/** Providers each have their own layout, but all select a credential with `name` and `key`, or in a `secretRef`. */
function credentialsIn(resource: Resource, value: Value | undefined, path: Path): Reference[] {
  if (isList(value)) return value.flatMap((item, index) => credentialsIn(resource, item, [...path, index]));
  if (!isMapping(value)) return [];
  const field = String(path.at(-1));
  if (value.name === undefined || (value.key === undefined && !/secretRef$/i.test(field))) {
    return Object.entries(value).flatMap(([key, child]) => credentialsIn(resource, child, [...path, key]));
  }
  return field === 'credConfig' || value.type === 'ConfigMap' ? [] : selectorsAt(resource, path);
}

export function referencesOf(resource: Resource): Reference[] {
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
