import type { HandOver } from '../../conversions/conversion';
import type { Rewrite } from '../../conversions/rewrite';
import { Declined } from '../../manifests/edit';
import { isMapping, type Mapping, mappingAt, mayGrow, type Path, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { placeholder, requireLiteral, storeWith, toExternalSecrets } from '../external-secrets/conversions/taking-over';

const template: Path = ['spec', 'target', 'template'];

/** An argument of the old operator, unless it comes from a variable. The defaults below are those of its main.go. */
function flagOf({ installation }: Resource, name: string): string | undefined {
  const flag = installation.pins.flatMap(({ flags = [] }) => flags).findLast((each) => each.startsWith(`--${name}=`));
  return flag?.includes('$') ? placeholder : flag?.slice(name.length + 3);
}

const usesAzure = (resource: Resource): boolean => flagOf(resource, 'backend') === 'azure-kv';

function providerFor({ resource, doubts }: Rewrite): Mapping {
  const flag = (name: string, byDefault = placeholder) => flagOf(resource, name) ?? byDefault;
  if (usesAzure(resource))
    return {
      azurekv: { vaultUrl: `https://${flag('azure-kv.name')}.vault.azure.net`, tenantId: flag('azure-kv.tenant-id') },
    };
  if (!resource.installation.pins.some(({ flags }) => flags))
    doubts.push(
      "The old operator's arguments are not in sight, so the store assumes its defaults: Vault, KV 2 and AppRole.",
    );
  const secretRef = { name: placeholder, key: placeholder };
  const auth: Mapping =
    flag('vault.auth-method') === 'kubernetes'
      ? { kubernetes: { mountPath: flag('vault.kubernetes-path', 'kubernetes'), role: flag('vault.kubernetes-role') } }
      : { appRole: { path: flag('vault.approle-path', 'approle'), roleId: placeholder, secretRef } };
  const url = flag('vault.url');
  // With no `path` in the store, External Secrets takes a key for the whole path, as the old operator does.
  const server = /^https?:\/\/[^@]+$/.test(url) ? url : `https://${placeholder}.invalid`;
  return { vault: { server, version: flag('vault.engine') === 'kv1' ? 'v1' : 'v2', auth } };
}

export const handOver: HandOver = {
  ...toExternalSecrets,
  deletesByFinalizer: true,
  store: (rewrite) => storeWith(rewrite, () => ({ provider: providerFor(rewrite) })),
  write,
};

function write(rewrite: Rewrite, store: Mapping): void {
  const { resource } = rewrite;
  const { name, type, keysMap } = mappingAt(resource.value.spec);
  if (mayGrow(resource.value.spec) || mayGrow(keysMap)) throw new Declined('its keys are only known at deploy time');
  rewrite.doubts.push('The label and the time stamp that the old operator puts on the Secret are no longer set.');

  const period = flagOf(resource, 'reconcile-period');
  rewrite.set(['spec', 'refreshInterval'], period && period !== placeholder ? period : '5s');
  rewrite.set(['spec', 'secretStoreRef'], store);
  if (name !== undefined) rewrite.move(['spec', 'name'], ['spec', 'target', 'name']);
  keepMetadata(type, rewrite);

  Object.entries(mappingAt(keysMap)).forEach(([key, source], index) => {
    rewrite.set(['spec', 'data', index], { secretKey: key });
    rewrite.move(['spec', 'keysMap', key], ['spec', 'data', index, 'remoteRef']);
    convertSource(source, ['spec', 'data', index, 'remoteRef'], rewrite);
  });
  if (keysMap !== undefined) rewrite.remove(['spec', 'keysMap']);
}

/** From 2.0.0 the Secret gets the definition's labels and annotations. External Secrets does that unless it has a template. */
function keepMetadata(type: Value | undefined, rewrite: Rewrite): void {
  const { resource } = rewrite;
  const copies = resource.runs('>=2.0.0') !== 'never';
  if (type && type !== 'Opaque') rewrite.move(['spec', 'type'], [...template, 'type']);
  else {
    if (type !== undefined) rewrite.remove(['spec', 'type']);
    if (copies) return;
  }
  const parts = ['labels', 'annotations'].filter((part) => copies && valueAt(resource.value.metadata, part));
  if (!parts.length) rewrite.set([...template, 'metadata'], {});
  for (const part of parts) {
    requireLiteral(valueAt(resource.value.metadata, part));
    rewrite.copy(['metadata', part], [...template, 'metadata', part]);
  }
}

function convertSource(source: Value, at: Path, rewrite: Rewrite): void {
  if (!isMapping(source) || mayGrow(source)) throw new Declined('one of its keys is only known at deploy time');
  const { path, key, encoding } = source;
  if (usesAzure(rewrite.resource)) {
    if (key !== undefined) rewrite.remove([...at, 'key']);
  } else {
    if (key !== undefined) rewrite.move([...at, 'key'], [...at, 'property']);
    // backend/vault.go reads this field when it is given none.
    if (!key) rewrite.set([...at, 'property'], 'data');
  }
  if (path !== undefined) rewrite.move([...at, 'path'], [...at, 'key']);
  if (encoding === 'base64') {
    rewrite.move([...at, 'encoding'], [...at, 'decodingStrategy']);
    rewrite.set([...at, 'decodingStrategy'], 'Base64');
  } else if (encoding && encoding !== 'text')
    throw new Declined('an `encoding` is not spelled out as `text` or `base64`');
  else if (encoding !== undefined) rewrite.remove([...at, 'encoding']);
}
