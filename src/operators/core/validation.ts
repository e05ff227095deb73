import { decodeBase64 } from '../../util/go/base64';
import type { Manifest } from '../../manifests/manifest';
import {
  isList,
  isMapping,
  isOpen,
  lacks,
  listAt,
  type Mapping,
  mappingAt,
  type Path,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../../manifests/value';
import type { Schema } from '../../schema/definition';
import { code, wrongType } from '../../schema/describe';
import type { NativeKind } from '../../schema/native-kind';
import {
  contentRules,
  isSecretKey,
  secretKeyRule,
  serviceAccountName,
  serviceAccountType,
} from '../../secrets/validity';
import { anything, textMap } from '../../schema/structure';
import { missing, type Violation, violation } from '../../schema/violation';
import { listed } from '../../util/words';

// The API server's own rules for a Secret: ValidateSecret in Kubernetes' pkg/apis/core/validation.

const schema: Schema = {
  type: 'object',
  properties: {
    type: { type: 'string' },
    immutable: { type: 'boolean' },
    data: { type: 'object', additionalProperties: anything },
    stringData: textMap,
  },
};

const maxBytes = 1024 * 1024;
const maps = ['data', 'stringData'] as const;

/** Go also decodes bytes from a list of numbers. */
const isByteList = (value: Value): value is readonly (number | null)[] =>
  isList(value) && value.every((item) => item === null || (typeof item === 'number' && item === (item & 0xff)));

function whyNotBase64(text: string): string {
  if (/[ \t]/.test(text)) return 'it holds a space';
  if (/^[\w\r\n=-]+$/.test(text) && /[-_]/.test(text)) return 'it holds `-` or `_`';
  return /[^A-Za-z\d+/=\r\n]/.test(text)
    ? 'it holds a character outside that alphabet'
    : 'its length or its `=` padding is wrong';
}

function checkEntry(map: (typeof maps)[number], key: string, value: Value, isListItem: boolean): Violation | undefined {
  const path = [map, key];
  if (!isSecretKey(key)) {
    return violation('invalid-value', path, `is not a valid key, which has ${secretKeyRule}`, { inKey: true });
  }
  if (map === 'stringData' || value instanceof Unknown || (isByteList(value) && !isListItem)) return undefined;
  const advice = 'Encode it with `base64 -w0`, or in a chart with `b64enc`, or put plain text under `stringData`.';
  if (typeof value !== 'string')
    return { ...wrongType({ type: 'string' }, value, path), advice, correction: undefined };
  return decodeBase64(value)
    ? undefined
    : violation('invalid-value', path, `is not base64: ${whyNotBase64(value)}`, { advice });
}

/** What is stored under a key; `stringData` wins. It has no bytes when they are not known, or do not decode. */
function storedAt(secret: Mapping, key: string): { path: Path; bytes?: Buffer } {
  const map = lacks(secret, 'stringData', key) ? 'data' : 'stringData';
  const path = [map, key];
  const value = valueAt(secret, map, key);
  if (map === 'stringData') return { path, bytes: typeof value === 'string' ? Buffer.from(value) : undefined };
  if (value && isByteList(value)) return { path, bytes: Buffer.from(value.map(Number)) };
  return { path, bytes: typeof value === 'string' ? decodeBase64(value) : undefined };
}

function checkType(secret: Mapping, type: string): Violation[] {
  const isAbsent = (key: string) => maps.every((map) => lacks(secret, map, key));
  const needs = (keys: readonly string[], conjunction: 'and' | 'or' = 'and') => {
    const isNull = (key: string) => maps.some((map) => valueAt(secret, map, key) === null);
    const problem = `is \`${type}\`, which needs a value for ${listed(keys.map(code), conjunction)} in \`data\` or \`stringData\``;
    const isClientSide = conjunction === 'or' ? keys.some(isNull) : keys.every(isNull);
    return [violation('missing-field', ['type'], problem, { isClientSide })];
  };
  const content = contentRules.get(type);
  if (content) {
    if (isAbsent(content.key)) return needs([content.key]);
    const { path, bytes } = storedAt(secret, content.key);
    const problem = `${content.demand}, since \`type\` is \`${type}\``;
    return bytes && !content.test(bytes) ? [violation('invalid-value', path, problem)] : [];
  }

  switch (type) {
    case 'kubernetes.io/tls': {
      const absent = ['tls.crt', 'tls.key'].filter(isAbsent);
      return absent.length ? needs(absent) : [];
    }
    case 'kubernetes.io/basic-auth':
      return isAbsent('username') && isAbsent('password') ? needs(['username', 'password'], 'or') : [];
    case serviceAccountType: {
      const path = ['metadata', 'annotations', serviceAccountName];
      return lacks(secret, ...path) || textAt(secret, ...path) === '' ? [missing(path)] : [];
    }
    default:
      return [];
  }
}

const standardFinalizers = new Set(['kubernetes', 'orphan', 'foregroundDeletion']);

function check({ value: secret, partial }: Manifest, isListItem: boolean): Violation[] {
  const found: Violation[] = [];
  let mostBytes = 0;
  for (const map of maps) {
    for (const [key, value] of Object.entries(mappingAt(secret, map))) {
      const wrong =
        value === null || (partial && key === '$patch') ? undefined : checkEntry(map, key, value, isListItem);
      if (wrong) found.push(wrong);
      if (typeof value === 'string' || isList(value)) mostBytes += 3 * value.length;
    }
  }
  for (const [index, name] of listAt(secret, 'metadata', 'finalizers').entries()) {
    if (typeof name !== 'string' || !/^[\w.-]+$/.test(name) || standardFinalizers.has(name)) continue;
    found.push(violation('invalid-metadata', ['metadata', 'finalizers', index], 'must start with a domain and `/`'));
  }
  const { generation } = mappingAt(secret, 'metadata');
  if (typeof generation === 'number' && generation < 0)
    found.push(violation('invalid-metadata', ['metadata', 'generation'], 'must be at least 0'));
  if (mostBytes > maxBytes) {
    const keys = new Set(maps.flatMap((map) => Object.keys(mappingAt(secret, map))));
    const size = [...keys].reduce((sum, key) => sum + (storedAt(secret, key).bytes?.length ?? 0), 0);
    const path = [lacks(secret, 'data') ? 'stringData' : 'data'];
    if (size > maxBytes)
      found.push(violation('invalid-value', path, `makes the Secret ${size} bytes, and it may hold ${maxBytes}`));
  }
  // A map of the wrong type or name may well be where the keys are.
  const isWellFormed =
    isOpen(secret) || Object.entries(secret).every(([field, value]) => value === null || hasItsShape(field, value));
  return partial || !isWellFormed ? found : [...found, ...checkType(secret, textAt(secret, 'type') ?? '')];
}

const hasItsShape = (field: string, value: Value): boolean =>
  field === 'data' || field === 'stringData'
    ? isMapping(value)
    : /^(?:apiVersion|kind|metadata|type|immutable)$/.test(field);

export const native: NativeKind = {
  check,
  definition: {
    group: '',
    kind: 'Secret',
    plural: 'secrets',
    namespaced: true,
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        deprecated: false,
        hasStatusSubresource: false,
        keepsUnknownFields: false,
        fromController: false,
        schema,
      },
    ],
  },
};
