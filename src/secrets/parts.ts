import type { Installation } from '../releases/pin';
import type { Manifest } from '../manifests/manifest';
import { isList, isMapping, isOpen, type Path, textAt, Unknown, type Value, valueAt } from '../manifests/value';
import type { Conduct, Keys, Reference } from './behaviour';

export const ownName: Path = ['metadata', 'name'];
export const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';

/** Fields that hold values in a resource of any kind: kubectl's copy of the whole manifest, and the keys of SOPS. */
export const commonSecretFields: readonly Path[] = [['metadata', 'annotations', lastApplied], ['sops']];

/** For a resource whose deciding field is not known. */
export const undecided: Conduct = { existing: 'merges', undecided: true };

/** Text that can be read: SOPS ciphertext that is applied as it stands is not. */
export const readable = (value: Value | undefined): string | undefined =>
  typeof value === 'string' && !value.startsWith('ENC[') ? value : undefined;

function entriesOf(value: Value): [string | number, Value][] {
  if (isList(value)) return [...value.entries()];
  return isMapping(value) ? Object.entries(value) : [];
}

/** Every value that a pattern matches, with its path. */
export function matchesOf(root: Value | undefined, pattern: Path, from = 0): { path: Path; value: Value }[] {
  let value = root;
  for (let index = from; index < pattern.length && value != null; index++) {
    const step = pattern[index] ?? '';
    if (step === '*') {
      return entriesOf(value).flatMap(([key, child]) => matchesOf(child, pattern.with(index, key), index + 1));
    }
    value = valueAt(value, step);
  }
  return value == null ? [] : [{ path: pattern, value }];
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

/** The keys of a mapping. */
export const keysIn = (mapping: Value | undefined): Keys =>
  isMapping(mapping)
    ? { names: Object.keys(mapping), complete: !isOpen(mapping) }
    : { names: [], complete: mapping == null };

/** The keys that the items of a list each name in `field`. */
export function keysNamedBy(list: Value | undefined, field: string): Keys {
  if (!isList(list)) return { names: [], complete: list == null };
  const names = list.flatMap((item) => textAt(item, field) ?? []);
  return { names, complete: names.length === list.length && !isOpen(list) };
}

export const allKeys = (...parts: readonly Keys[]): Keys => ({
  names: parts.flatMap(({ names }) => names),
  complete: parts.every(({ complete }) => complete),
});

/** References written as `{name, namespace, key}`, less the optional ones. `kind` is the default for their own. */
export function selectorsAt({ value: root }: Manifest, pattern: Path, kind = 'Secret'): Reference[] {
  return matchesOf(root, pattern).flatMap(({ path, value }) => {
    if (!isMapping(value) || value.optional || value.kind instanceof Unknown) return [];
    const { name, namespace } = value;
    return { kind: textAt(value, 'kind') || kind, path: [...path, 'name'], name, namespace, key: textAt(value, 'key') };
  });
}

/** References written as a bare name. */
export const namesAt = ({ value: root }: Manifest, pattern: Path, kind = 'Secret'): Reference[] =>
  matchesOf(root, pattern).map(({ path, value }) => ({ kind, path, name: value }));

/** Whether the operator is installed with a boolean flag on. */
export const isSwitchedOn = ({ pins }: Pick<Installation, 'pins'>, flag: string): boolean =>
  pins.some(({ flags }) => flags?.some((each) => each === flag || each === `${flag}=true`));
