// What the API server asks of a Secret's keys and values, whoever writes it: ValidateSecret in pkg/apis/core/validation.
import { isMapping } from '../manifests/value';

export const isSecretKey = (key: string): boolean =>
  /^[\w.-]{1,253}$/.test(key) && key !== '.' && !key.startsWith('..');

export const secretKeyRule =
  'at most 253 letters, digits, `-`, `_` and `.`, and may neither be `.` nor start with `..`';

export const serviceAccountType = 'kubernetes.io/service-account-token';
export const serviceAccountName = 'kubernetes.io/service-account.name';

interface ContentRule {
  readonly key: string;
  readonly test: (bytes: Buffer) => boolean;
  /** Follows the name of the key. */
  readonly demand: string;
}

/** The types that say what one of their keys has to hold. */
export const contentRules: ReadonlyMap<string, ContentRule> = new Map([
  [
    'kubernetes.io/ssh-auth',
    { key: 'ssh-privatekey', test: ({ length }: Buffer) => length > 0, demand: 'must not be empty' },
  ],
  ['kubernetes.io/dockercfg', { key: '.dockercfg', test: isJsonObject, demand: 'must be a JSON object' }],
  ['kubernetes.io/dockerconfigjson', { key: '.dockerconfigjson', test: isJsonObject, demand: 'must be a JSON object' }],
]);

function isJsonObject(bytes: Buffer): boolean {
  let fitsFloats = true;
  try {
    const parsed: unknown = JSON.parse(bytes.toString(), (_key, value: unknown) => {
      if (typeof value === 'number' && !Number.isFinite(value)) fitsFloats = false;
      return value;
    });
    return fitsFloats && (parsed === null || isMapping(parsed));
  } catch {
    return false;
  }
}
