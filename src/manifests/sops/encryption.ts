import { plainRegexp } from '../../util/go/regexp';
import { isList, isMapping, type Path, textAt, type Value } from '../value';

interface Ciphertext {
  /** Of the plain value, in bytes. */
  readonly length: number;
  /** `str`, `int`, `float`, `bool`, `bytes` or `comment`. */
  readonly type: string;
}

export function ciphertextOf(value: Value | undefined): Ciphertext | undefined {
  if (typeof value !== 'string' || !value.startsWith('ENC[')) return undefined;
  const [, data, type] = /^ENC\[AES256_GCM,data:([^,]*),iv:[^,]*,tag:[^,]*,type:([a-z]{1,10})\]/.exec(value) ?? [];
  return data === undefined || !type ? undefined : { length: Buffer.byteLength(data, 'base64'), type };
}

export interface Leaf {
  readonly path: Path;
  readonly value: Value;
}

/** The scalars that sops works on, in file order. */
export function leavesOf(document: Value): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (value: Value, path: Path): void => {
    if (path[0] === 'sops') return;
    if (isList(value)) value.forEach((item, index) => visit(item, [...path, index]));
    else if (isMapping(value)) for (const [key, child] of Object.entries(value)) visit(child, [...path, key]);
    else leaves.push({ path, value });
  };
  visit(document, []);
  return leaves;
}

/** The map keys down to a value. sops binds each ciphertext to them, and not to list positions. */
export const keysOf = (path: Path): string[] => path.filter((step) => typeof step === 'string');

export interface EncryptionRule {
  /** Its name under `sops`. */
  readonly field: string;
  covers(path: Path): boolean;
}

const ruleFields = ['encrypted_suffix', 'encrypted_regex', 'unencrypted_suffix', 'unencrypted_regex'];

/** Which values a `sops` block or a creation rule says are encrypted. Undefined when that cannot be worked out here. */
export function encryptionRuleOf(sops: Value | undefined): EncryptionRule | undefined {
  const [field, ...others] = ruleFields.filter((each) => textAt(sops, each));
  const text = field && textAt(sops, field);
  if (!field || !text || others.length) return undefined;
  const matcher = field.endsWith('suffix') ? { test: (key: string) => key.endsWith(text) } : plainRegexp(text);
  const namesEncrypted = field.startsWith('encrypted');
  return matcher && { field, covers: (path) => keysOf(path).some((key) => matcher.test(key)) === namesEncrypted };
}
