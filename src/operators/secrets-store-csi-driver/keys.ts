import { mappingAt, textAt, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { besideDefaults, type Keys, type Origin } from '../../secrets/keys';
import { keysNamedBy } from '../../secrets/parts';
import type { Writer } from '../../secrets/writer';
import { cached } from '../../util/collections';
import { mountOf } from './mount';
import type { ParameterField } from './providers/field';

type MountedFetch = Omit<Origin, 'type' | 'path'>;

const firstOf = (field: ParameterField, ...keys: string[]) =>
  keys.map((key) => field.at(key).value).find((each) => each != null);

/** What is fetched for each mounted file. The four providers spell the same things differently. */
function fetchesIn(resource: Resource): ReadonlyMap<string | undefined, MountedFetch> {
  const mount = mountOf(resource);
  if (!mount) return new Map();
  const { provider, parameters, objects } = mount;
  return new Map(
    objects.flatMap((object) => {
      const fetch: MountedFetch = {
        service: parameters.text('keyvaultName') || textAt(resource.value, 'spec', 'provider'),
        key: firstOf(object, 'secretPath', 'resourceName', 'objectName'),
        property: firstOf(object, 'secretKey', 'extractJSONKey', 'extractYAMLKey'),
        version: firstOf(object, 'objectVersion', 'objectVersionLabel') || undefined,
        detail: besideDefaults({
          place: firstOf(parameters, 'region', 'vaultAddress'),
          vaultNamespace: parameters.at('vaultNamespace').value,
          type: object.at('objectType').value,
          format: object.at('objectFormat').value,
          encoding: firstOf(object, 'objectEncoding', 'encoding'),
        }),
      };
      // The AWS provider mounts the object, and then each of its `jmesPath` parts.
      const parts = [undefined, ...object.at('jmesPath').items];
      return provider
        .filesOf(object, parameters)
        .map(
          (file, index) => [file, { ...fetch, property: parts[index]?.at('path').value ?? fetch.property }] as const,
        );
    }),
  );
}

const fetches = new WeakMap<Resource, ReturnType<typeof fetchesIn>>();

export const keysOf = (secretObject: Value, { resource }: Writer): Keys =>
  keysNamedBy(valueAt(secretObject, 'data'), 'key', (item, index) => {
    const file = valueAt(item, 'objectName');
    const fetch = (typeof file === 'string' && cached(fetches, resource, fetchesIn).get(file)) || {
      service: textAt(resource.value, 'spec', 'provider'),
      key: file,
      detail: mappingAt(resource.value, 'spec', 'parameters'),
    };
    return { from: [{ type: 'store', path: ['data', index, 'objectName'], ...fetch }] };
  });
