import { lacks, listAt, type Mapping, mappingAt, mayGrow, type Path, textAt, type Value } from '../../manifests/value';
import { besideDefaults, type Keys, keysFrom, type Origin, wholeEntries } from '../../secrets/keys';
import { allKeys, keysIn, keysNamedBy } from '../../secrets/parts';
import type { Writer } from '../../secrets/writer';

/** `secretDescriptor` is the old name of `spec`. */
export const specKeyOf = (body: Value): string => (lacks(body, 'secretDescriptor') ? 'spec' : 'secretDescriptor');

export function keysOf(body: Value, writer: Writer): Keys {
  const at = specKeyOf(body);
  const spec = mappingAt(body, at);
  const { region, projectId, keyVaultName, kvVersion } = spec;
  const originOf = (item: Mapping, path: Path, takes?: Origin['takes']): Origin => ({
    type: 'store',
    path: [at, ...path],
    service: textAt(spec, 'backendType'),
    key: item.key ?? item.path,
    property: item.property,
    version: item.versionId ?? item.versionStage ?? item.version,
    takes: takes ?? (item.path == null ? undefined : 'search'),
    detail: besideDefaults(
      { region, projectId, keyVaultName, kvVersion, isBinary: item.isBinary, recursive: item.recursive },
      { kvVersion: 2, isBinary: false, recursive: false },
    ),
  });

  const whole = [
    ...listAt(spec, 'dataFrom').map((key, index) => originOf({ key }, ['dataFrom', index], 'whole')),
    ...listAt(spec, 'dataFromWithOptions').map((item, index) =>
      originOf(mappingAt(item), ['dataFromWithOptions', index], 'whole'),
    ),
  ];
  const list = spec.data == null ? 'properties' : 'data';
  const fetched = allKeys(
    keysFrom(
      whole.flatMap((origin) => wholeEntries(origin, writer.listedFor(origin))),
      ![mappingAt(body)[at], spec.dataFrom, spec.dataFromWithOptions].some(mayGrow) &&
        listAt(spec, list).every((item) => lacks(item, 'path')),
    ),
    keysNamedBy(spec[list], 'name', (item, index) => ({ from: [originOf(mappingAt(item), [list, index])] })),
  );
  const templated = (field: string) =>
    keysIn(mappingAt(spec, 'template')[field], (text, key) =>
      typeof text === 'string' && !text.includes('<%')
        ? { from: [{ type: 'plain', path: [at, 'template', field, key], detail: text }] }
        : { from: fetched.entries?.flatMap(({ from }) => from) ?? [], recipe: text },
    );
  // A fetched key wins over one in the template's `data`, and the API server lays `stringData` over both.
  return allKeys(templated('data'), fetched, templated('stringData'));
}
