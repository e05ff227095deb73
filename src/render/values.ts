import { isList, isMapping, isOpen, Unknown, type Value } from '../manifests/value';

/**
 * Whether Helm can be given a value. A placeholder or a ciphertext passes through as text and is unknown again in the
 * output, but no text can stand for a template's output or for a file that is not there.
 */
export function isKnown(value: Value): boolean {
  if (value instanceof Unknown) return value.text !== '' && (value.source === 'variable' || value.source === 'sops');
  if (isOpen(value)) return false;
  return isList(value) ? value.every(isKnown) : !isMapping(value) || Object.values(value).every(isKnown);
}

export const isUsableLayer = (layer: Value): boolean => layer === null || (isMapping(layer) && isKnown(layer));

/** A values file. A ciphertext becomes a placeholder, so that Helm's output never holds one. */
export const valuesText = (layer: Value): string =>
  JSON.stringify(layer ?? {}, (_, value: unknown) =>
    value instanceof Unknown ? (value.source === 'sops' ? '${ENCRYPTED}' : value.text) : value,
  );
