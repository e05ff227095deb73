import { entriesOf, isList, isMapping, type Value, valueAt } from '../../manifests/value';

/** The names of the ConfigMaps that a secret resource takes its templates from, as written. */
export function templateConfigMapsIn(value: Value): Value[] {
  if (!isList(value) && !isMapping(value)) return [];
  return entriesOf(value).flatMap(([step, child]) =>
    step === 'configMap' ? [valueAt(child, 'name') ?? null] : templateConfigMapsIn(child),
  );
}
