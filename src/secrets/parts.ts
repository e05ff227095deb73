import type { Installation } from '../releases/pin';
import type { Manifest } from '../manifests/manifest';
import { isList, isMapping, isOpen, type Path, textAt, Unknown, type Value, valueAt } from '../manifests/value';
import type { Conduct, Reference } from './behaviour';
import { type KeyEntry, type Keys, keysFrom } from './keys';

export const ownName: Path = ['metadata', 'name'];
export const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';

/** Fields that hold values in a resource of any kind: kubectl's copy of the whole manifest, and the keys of SOPS. */
export const commonSecretFields: readonly Path[] = [['metadata', 'annotations', lastApplied], ['sops']];

/** For a resource whose deciding field is not known. */
export const undecided: Conduct = { existing: 'merges', undecided: true };

/** Text that can be read: SOPS ciphertext that is applied as it stands is not. */
export const readable = (value: Value | undefined): string | undefined =>
  typeof value === 'string' && !value.startsWith('ENC[') ? value : undefined;

interface Match {
  readonly path: Path;
  readonly value: Value;
}

/** Every value that a pattern matches, with its path. */
export function matchesOf(root: Value | undefined, pattern: Path): Match[] {
  const matches: Match[] = [];
  collectMatches(root, pattern, 0, matches);
  return matches;
}

function collectMatches(root: Value | undefined, pattern: Path, from: number, matches: Match[]): void {
  let value = root;
  for (let index = from; index < pattern.length && value != null; index++) {
    const step = pattern[index] ?? '';
    if (step !== '*') {
      value = valueAt(value, step);
      continue;
    }
    const isLast = index === pattern.length - 1;
    for (const key of isList(value) ? value.keys() : isMapping(value) ? Object.keys(value) : []) {
      const child = valueAt(value, key);
      if (isLast || typeof child === 'object') collectMatches(child, pattern.with(index, key), index + 1, matches);
    }
    return;
  }
  if (value != null) matches.push({ path: pattern, value });
}

/** For each type of Secret, the keys that it needs: one of every inner list. */
export const keysNeededBy = new Map([
  ['kubernetes.io/tls', [['tls.crt'], ['tls.key']]],
  ['kubernetes.io/basic-auth', [['username', 'password']]],
  ['kubernetes.io/ssh-auth', [['ssh-privatekey']]],
  ['kubernetes.io/dockercfg', [['.dockercfg']]],
  ['kubernetes.io/dockerconfigjson', [['.dockerconfigjson']]],
]);

export const unknownKeys: Keys = { names: [], complete: false };

export const fixedKeys = (...names: string[]): Keys => ({ names, complete: true });

/** Says how one key gets its value. By default, all that is written for it decides. */
type Describe<Step> = (written: Value, step: Step) => Omit<KeyEntry, 'name'>;
const asWritten = (recipe: Value) => ({ from: [], recipe });

/** A mapping or list that is only known at deploy time. */
const keysBehind = (value: Value | undefined): Keys =>
  keysFrom(value == null ? [] : [{ name: undefined, ...asWritten(value) }]);

/** The keys of a mapping. */
export function keysIn(mapping: Value | undefined, describe: Describe<string> = asWritten): Keys {
  if (!isMapping(mapping)) return keysBehind(mapping);
  const entries = Object.entries(mapping).map(([name, value]) => ({ ...describe(value, name), name }));
  return keysFrom(entries, !isOpen(mapping));
}

/** The keys that the items of a list each name in `field`. */
export function keysNamedBy(list: Value | undefined, field: string, describe: Describe<number> = asWritten): Keys {
  if (!isList(list)) return keysBehind(list);
  const entries = list.map((item, index) => ({ ...describe(item, index), name: textAt(item, field) }));
  return keysFrom(entries, !isOpen(list));
}

/** The keys of a mapping whose values are themselves in Git. `bytesOf` gives what is compared. */
export const keysHeldAt = (body: Value, path: Path, bytesOf = (text: string) => text): Keys =>
  keysIn(valueAt(body, ...path), (value, name) => {
    const isEncrypted =
      value instanceof Unknown ? value.source === 'sops' : typeof value === 'string' && readable(value) === undefined;
    const detail = typeof value === 'string' && !isEncrypted ? bytesOf(value) : (value ?? '');
    const service = value instanceof Unknown && value.source === 'helm' ? 'the chart' : undefined;
    return { from: [{ type: isEncrypted ? 'encrypted' : 'plain', service, path: [...path, name], detail }] };
  });

/** For `keysHeldAt`, so that text in base64 and in the clear compare equal. */
export const bytesFrom = (encoding: BufferEncoding) => (text: string) => Buffer.from(text, encoding).toString('latin1');

/** A later part wins over an earlier one. */
export function allKeys(...parts: readonly Keys[]): Keys {
  return {
    names: joined(parts.map(({ names }) => names)),
    complete: parts.every(({ complete }) => complete),
    entries: parts.some(({ entries }) => entries) ? joined(parts.map(({ entries = [] }) => entries)) : undefined,
    unused: joined(parts.map(({ unused = [] }) => unused)),
  };
}

/** `flat()`, at a fraction of its cost. */
function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all.slice();
}

/** References written as `{name, namespace, key}`, less the optional ones. `kind` is the default for their own. */
export function selectorsAt({ value: root }: Manifest, pattern: Path, kind = 'Secret'): Reference[] {
  const references: Reference[] = [];
  for (const { path, value } of matchesOf(root, pattern)) {
    if (!isMapping(value) || value.optional || value.kind instanceof Unknown) continue;
    const { name, namespace } = value;
    references.push({
      kind: textAt(value.kind) || kind,
      path: [...path, 'name'],
      name,
      namespace,
      key: textAt(value.key),
    });
  }
  return references;
}

/** References written as a bare name. */
export const namesAt = ({ value: root }: Manifest, pattern: Path, kind = 'Secret'): Reference[] =>
  matchesOf(root, pattern).map(({ path, value }) => ({ kind, path, name: value }));

/** Whether the operator is installed with a boolean flag on. */
export const isSwitchedOn = ({ pins }: Pick<Installation, 'pins'>, flag: string): boolean =>
  pins.some(({ flags }) => flags?.some((each) => each === flag || each === `${flag}=true`));
