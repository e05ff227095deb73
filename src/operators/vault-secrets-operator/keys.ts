import { listAt, type Mapping, mappingAt, mayGrow, type Path, type Value, valueAt } from '../../manifests/value';
import { isBlank } from '../../rules/fields';
import { besideDefaults, type KeyEntry, type Keys, keysFrom, type Origin } from '../../secrets/keys';
import { allKeys, keysIn } from '../../secrets/parts';
import type { Writer } from '../../secrets/writer';

const transformation: Path = ['spec', 'destination', 'transformation'];

/** What goes into a certificate. The other fields of a VaultPKISecret say when it is renewed. */
const subjectFields = [
  'commonName',
  'altNames',
  'ipSans',
  'uriSans',
  'otherSans',
  'userIDs',
  'ttl',
  'format',
  'issuerRef',
];

function originOf(kind: string, spec: Mapping): Origin {
  const { mount, path = spec.role, appName, version, namespace, params, vaultAuthRef } = spec;
  if (kind === 'HCPVaultSecretsApp')
    return { type: 'store', path: ['spec', 'appName'], service: 'HCP Vault Secrets', key: appName, takes: 'whole' };
  const isText = typeof mount === 'string' && typeof path === 'string';
  const [name, within] = typeof vaultAuthRef === 'string' ? vaultAuthRef.split('/').reverse() : [vaultAuthRef];
  const subject = Object.fromEntries(subjectFields.map((field) => [field, spec[field]]));
  return {
    type: kind === 'VaultPKISecret' ? 'issuer' : 'store',
    path: ['spec', kind === 'VaultPKISecret' ? 'role' : 'path'],
    through: name ? { kind: 'VaultAuth', name, namespace: within } : undefined,
    service: 'Vault',
    key: isText ? `${mount.replace(/\/$/, '')}/${path.replace(/^\//, '')}` : path,
    // Version 0 is the latest, and kv-v1 has no versions.
    version: (spec.type !== 'kv-v1' && version) || undefined,
    takes: 'whole',
    detail: besideDefaults({ mount: isText ? undefined : mount, namespace, params, ...subject }),
  };
}

export function keysOf(body: Value, writer: Writer): Keys {
  const origin = originOf(writer.resource.kind, mappingAt(body, 'spec'));
  const { templates, includes, excludes, excludeRaw, transformationRefs } = mappingAt(body, ...transformation);
  const from = [origin];
  const filters = besideDefaults({ includes, excludes, transformationRefs, excludeRaw }, { excludeRaw: false });
  const dropsAll = listAt(excludes).includes('.*');
  const isFiltered = !isBlank(includes) || !isBlank(excludes) || !isBlank(transformationRefs);
  const listed = dropsAll ? [] : isFiltered ? undefined : writer.listedFor(origin);
  const isExact =
    listed !== undefined &&
    origin.type === 'store' &&
    isBlank(transformationRefs) &&
    !mayGrow(valueAt(body, ...transformation));
  const fetched: KeyEntry[] = isExact
    ? [...listed, ...(excludeRaw === true ? [] : ['_raw'])].map((name) => ({ name, from }))
    : [{ name: undefined, from, recipe: filters }];
  const templated = keysIn(templates, (template) => ({ from, recipe: valueAt(template, 'text') ?? template }));
  return { ...allKeys(keysFrom(fetched), templated), unused: from };
}
