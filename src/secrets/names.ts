import type { Manifest } from '../manifests/manifest';
import { Unknown, type Value, valueAt } from '../manifests/value';
import { readable } from './parts';

/** Equal for two names that are written alike, be they text or the same expression. It may not be printed. */
export function nameKey(name: Value | undefined): string | undefined {
  if (!(name instanceof Unknown)) return readable(name) || undefined;
  return name.source === 'helm' || name.source === 'variable' ? name.text : undefined;
}

/** False only when both namespaces are known, and differ. */
export const mayShareNamespace = (a: Value | undefined, b: Value | undefined): boolean =>
  typeof a !== 'string' || typeof b !== 'string' || a === b;

/** Whether a name that is only known at deploy time could come out as `name`, by the text around its expressions. */
export function mayBecome(written: Value | undefined, name: string): boolean {
  if (
    !(written instanceof Unknown) ||
    nameKey(written) === undefined ||
    /\{\{-?\s*(?:if|else|range|with)\b/.test(written.text)
  )
    return true;
  return written.text
    .split(/\{\{.*?\}\}|\$\{.*?\}|\$\w+|<.*?>|["']/s)
    .every((literal) => name.includes(literal.trim()));
}

/** The same for an object on base and head, whichever file holds it and whichever API version it has. */
export function identityOf({ group, kind, namespace, name, value }: Manifest, within = namespace): string {
  const written = name ?? valueAt(value, 'metadata', 'name');
  return `${group}/${kind}/${within ?? ''}/${written instanceof Unknown ? written.text : (name ?? '')}`;
}
