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

/** The text around the expressions in a name that is only known at deploy time. Empty when none is sure to be printed. */
export function literalsIn(written: Value | undefined): string[] {
  if (!(written instanceof Unknown) || /\{\{-?\s*(?:if|else|range|with)\b/.test(written.text)) return [];
  // Terraform's text is an expression unless it holds an interpolation.
  const isTemplate =
    nameKey(written) !== undefined || (written.source === 'terraform' && /^[\w.-]*\$\{/.test(written.text));
  const literals = isTemplate ? written.text.split(/\{\{.*?\}\}|\$\{.*?\}|\$\w+|<.*?>|["']/s) : [];
  return literals.flatMap((literal) => literal.trim() || []);
}

/** Whether a name that is only known at deploy time could come out as `name`. */
export const mayBecome = (written: Value | undefined, name: string): boolean =>
  literalsIn(written).every((literal) => name.includes(literal));

/** The same for an object on base and head, whichever file holds it and whichever API version it has. */
export function identityOf({ group, kind, namespace, name, value }: Manifest, within = namespace): string {
  const written = name ?? valueAt(value, 'metadata', 'name');
  return `${group}/${kind}/${within ?? ''}/${written instanceof Unknown ? written.text : (name ?? '')}`;
}
