import {
  isMapping,
  isOpen,
  listAt,
  type Mapping,
  mayGrow,
  type Path,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../../../manifests/value';
import { isBlank } from '../../../rules/fields';
import { type KeyEntry, type Keys, keysFrom, type Origin, templatesOver } from '../../../secrets/keys';
import { allKeys, keysIn, unknownKeys } from '../../../secrets/parts';
import type { Writer } from '../../../secrets/writer';
import { asMapping } from '../spec';
import { fetchedBy } from './fetched';

/** The keys of the Secret that the ExternalSecret spec at a path writes. */
export function keysOf(writer: Writer, at: Path): Keys {
  const spec = valueAt(writer.body, ...at);
  if (!isMapping(spec)) return unknownKeys;
  const fetched = fetchedBy(writer, spec, at);
  const template = valueAt(spec, 'target', 'template');
  const isHidden = isOpen(spec) || mayGrow(template) || (template == null && mayGrow(spec.target));
  const { data, templateFrom, mergePolicy } = asMapping(template);
  if (isBlank(data) && isBlank(templateFrom)) return isHidden ? { ...fetched, complete: false } : fetched;

  const own = templatedBy(asMapping(template), fetched.entries ?? [], [...at, 'target', 'template']);
  const keys = mergePolicy === 'Merge' ? allKeys(fetched, own) : own;
  return {
    ...keys,
    complete: keys.complete && !isHidden && !(mergePolicy instanceof Unknown),
    unused: fetched.entries?.flatMap(({ from }) => from),
  };
}

function templatedBy({ data, templateFrom }: Mapping, inputs: readonly KeyEntry[], at: Path): Keys {
  const render = templatesOver(inputs);
  const everything = inputs.flatMap(({ from }) => from);

  function entriesFrom(source: Value, index: number): KeyEntry[] {
    const path = [...at, 'templateFrom', index];
    const { literal, configMap, secret, target } = asMapping(source);
    if (/^(?:labels|annotations)$/i.test(textAt(target) ?? '')) return [];
    if (!isMapping(source) || target instanceof Unknown) return [{ name: undefined, from: everything, recipe: source }];
    const stored = Object.entries({ ConfigMap: configMap, Secret: secret }).flatMap(([kind, reference]): KeyEntry[] => {
      const items = valueAt(reference, 'items');
      if (mayGrow(reference) || mayGrow(items)) return [{ name: undefined, from: everything, recipe: reference }];
      return listAt(items).map((item) => {
        const { key, templateAs } = asMapping(item);
        const holder: Origin = { type: 'object', path, through: { kind, name: valueAt(reference, 'name') }, key };
        return { name: (templateAs ?? 'Values') === 'Values' ? textAt(key) : undefined, from: [holder, ...everything] };
      });
    });
    const lines = literal == null ? [] : (linesOf(literal) ?? [[undefined, literal] as const]);
    return [...stored, ...lines.map(([name, text]) => render(name, text, [...path, 'literal']))];
  }

  const inline = keysIn(data, (text, key) => render(key, text, [...at, 'data', key]));
  // A key may itself be a template.
  const named = inline.entries?.map((entry) =>
    entry.name?.includes('{{')
      ? { name: undefined, from: everything, recipe: [entry.name, valueAt(data, entry.name) ?? null] }
      : entry,
  );
  return keysFrom(
    [...listAt(templateFrom).flatMap(entriesFrom), ...(named ?? [])],
    inline.complete && !mayGrow(templateFrom),
  );
}

/** A literal is rendered and then read as YAML. Its keys are known when it is plain `key: value` lines. */
function linesOf(literal: Value): (readonly [string, string])[] | undefined {
  if (
    typeof literal !== 'string' ||
    /\{\{-|-\}\}|\{\{\s*(?:range|if|with|define|template|block)\b|toYaml|indent/.test(literal)
  )
    return undefined;
  const entries = literal
    .trim()
    .split(/\n(?=\S)/)
    .map((entry) => /^([-.\w]+):\s(.*)$/s.exec(entry));
  return entries.every((entry) => entry !== null) ? entries.map(([, key = '', text = '']) => [key, text]) : undefined;
}
