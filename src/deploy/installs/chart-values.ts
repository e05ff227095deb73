import { isMapping, type Mapping, markOpen, mayGrow, type Path, type Value } from '../../manifests/value';
import { resolveIn } from '../../tree/paths';
import type { Field } from '../../manifests/field';
import type { Layout } from '../gitops/layout';

/** What the strongest layer that has `path` says. Null there unsets it, as in Helm. */
export function valueIn(layers: readonly Field[], path: Path): Field | undefined {
  return layers.map((layer) => layer.at(...path)).findLast(({ value }) => value !== undefined);
}

/** The layers as Helm merges them. Open when one cannot be read. */
export function mergedValues(layers: readonly Field[]): Mapping {
  const merged = layers.reduce<Mapping>((all, { value }) => (isMapping(value) ? merge(all, value) : all), {});
  return layers.some(({ value }) => mayGrow(value)) ? markOpen(merged) : merged;
}

function merge(weaker: Mapping, stronger: Mapping): Mapping {
  const entries = Object.entries(stronger).map(([key, value]): [string, Value] => {
    const below = Object.hasOwn(weaker, key) ? weaker[key] : undefined;
    return [key, isMapping(value) && isMapping(below) ? merge(below, value) : value];
  });
  return { ...weaker, ...Object.fromEntries(entries) };
}

/** The values file that `reference` names, from `directory`. Unknown when it is not in this repository. */
export function valuesFile(
  reference: Field,
  directory: string | undefined,
  layout: Layout,
  path = reference.text,
): Field {
  return (
    layout.read(directory === undefined || path === undefined ? undefined : resolveIn(directory, path)) ??
    reference.unknown
  );
}

/** `--set a.b=value` as a layer. A dot after a backslash is part of the key. */
export const setValue = (name: string | undefined, value: Field): Field =>
  name === undefined ? value.unknown : value.under(name.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.')));

/** A list of `name` and `value` pairs as layers. */
export const setValues = (list: Field): Field[] =>
  list.items.map((item) => setValue(item.at('name').text, item.at('value')));

const reference =
  /^"?\{\{-?\s*\$?\.(?:Values|StateValues|Environment\.Values)\.([\w.]+)\s*(?:\|\s*default\s+"([^"]*)"\s*)?(?:\|\s*s?quote\s*)?-?\}\}"?$/;

/** What a field stands for when all of it is `{{ .Values.a.b }}`; otherwise the field itself. */
export function throughValues(field: Field, layers: readonly Field[]): Field {
  const [, path, fallback] = reference.exec(field.spelling?.trim() ?? '') ?? [];
  const found = path === undefined ? undefined : valueIn(layers, path.split('.'));
  if (found?.isSet) return found;
  return fallback === undefined ? field : field.as(fallback);
}
