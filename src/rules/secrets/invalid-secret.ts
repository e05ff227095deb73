import { shownKey } from '../../manifests/field-names';
import { entriesOf, isList, isMapping, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import { dnsSubdomain } from '../../schema/formats';
import { checkMetadata } from '../../schema/metadata';
import { isSecretKey, secretKeyRule } from '../../secrets/validity';
import { type Writer, writersOf } from '../../secrets/writer';
import type { Rule } from '../rule';

interface Invalidity {
  /** In the resource. */
  readonly path: Path;
  readonly inKey?: boolean | undefined;
  /** The text that is at fault. */
  readonly text: string;
  /** Completes "... because". */
  readonly reason: string;
}

export const invalidSecret: Rule = {
  id: 'invalid-secret',
  summary: 'An operator is asked for a Secret whose name, keys, labels or annotations the API server refuses',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, { validator }) {
    for (const secret of writersOf(resource)) {
      // The API server's own check covers a plain Secret.
      if (secret.conduct.applied) continue;
      for (const { path, inKey, text, reason } of [...inName(secret), ...inKeys(secret), ...inMetadata(secret)]) {
        // A placeholder, ciphertext, or a template that a rule of the operator judges.
        if (/[$<%]|^ENC\[|^__.+__$/.test(text) || (!inKey && text.includes('{{'))) continue;
        if (validator.isInvalidAt(resource, ...path)) continue;
        report({
          site: resource.siteOf(path, inKey ? 'key' : 'value'),
          message: `${resource.title} cannot write its Secret, because ${reason}.`,
          advice: text.includes('{{') ? 'Only values are rendered, not keys.' : 'Correct it.',
          key: reason,
          // Another tool may render the file first, and an overlay may complete a Kustomize base.
          severity: text.includes('{{') || resource.partial ? 'warning' : 'error',
        });
      }
    }
  },
};

function inName(secret: Writer): Invalidity[] {
  const { name, output, resource } = secret;
  // The resource's own name is judged with its metadata.
  if (!name || name === resource.name || dnsSubdomain.test(name.trim())) return [];
  return [{ path: secret.pathOf(output.name), text: name, reason: `the name must be ${dnsSubdomain.description}` }];
}

/** A key is written as the name of a field, or as a value in a list item. Working out the keys costs far more than this. */
function mayHoldBadKey(value: Value | undefined, isItem = false): boolean {
  if (isList(value))
    return value.some((item) => (typeof item === 'string' ? !isSecretKey(item) : mayHoldBadKey(item, true)));
  if (!isMapping(value)) return false;
  for (const field in value) {
    const child = value[field];
    if (!isSecretKey(field)) return true;
    if (typeof child === 'string' ? isItem && !isSecretKey(child) : field !== 'metadata' && mayHoldBadKey(child))
      return true;
  }
  return false;
}

function inKeys(secret: Writer): Invalidity[] {
  if (!mayHoldBadKey(secret.body)) return [];
  return secret.keys.names.flatMap((key) => {
    const place = isSecretKey(key) || key === '' ? undefined : placeOf(key, secret.body, []);
    // A key that is nowhere in the resource is derived, and a rule of the operator knows from what.
    if (!place) return [];
    const reason = `${shownKey(key)} is not a valid key, which has ${secretKeyRule}`;
    return { path: secret.pathOf(place.path), inKey: place.inKey, text: key, reason };
  });
}

/** Where a text first stands, as a key or as a value. */
function placeOf(text: string, value: Value, path: Path): Pick<Invalidity, 'path' | 'inKey'> | undefined {
  if (value === text) return { path };
  if (!isList(value) && !isMapping(value)) return undefined;
  if (valueAt(value, text) !== undefined) return { path: [...path, text], inKey: true };
  for (const [step, child] of entriesOf(value)) {
    const place = placeOf(text, child, [...path, step]);
    if (place) return place;
  }
  return undefined;
}

function inMetadata(secret: Writer): Invalidity[] {
  const { metadata: field } = secret.output;
  const stated = field && valueAt(secret.resource.value, ...secret.pathOf(field));
  // Some outputs name the metadata of the resource itself, which is judged with it.
  if (!field || !isMapping(stated) || stated === secret.resource.value.metadata) return [];
  const { labels = null, annotations = null, finalizers = null } = stated;
  const metadata = { labels, annotations, finalizers };
  return checkMetadata({ metadata }, false, true).map(({ path: [, ...path], inKey, message }) => ({
    path: [...secret.pathOf(field), ...path],
    inKey,
    text: inKey ? `${path.at(-1)}` : (textAt(metadata, ...path) ?? ''),
    reason: `the Secret's ${message}`,
  }));
}
