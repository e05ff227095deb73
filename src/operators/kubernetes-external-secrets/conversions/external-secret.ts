import type { HandOver } from '../../../conversions/conversion';
import { Declined } from '../../../manifests/edit';
import type { Rewrite } from '../../../conversions/rewrite';
import { listAt, type Mapping, mappingAt, type Path, textAt, Unknown, type Value } from '../../../manifests/value';
import { toExternalSecrets } from '../../external-secrets/conversions/taking-over';
import { descriptorOf } from '../descriptor';
import { environmentOf, storeFields, storeOf } from './store';
import { convertTemplate } from './template';

const defaultPollMilliseconds = 10_000;

export const handOver: HandOver = { ...toExternalSecrets, store: storeOf, write };

function write(rewrite: Rewrite, store: Mapping): void {
  const { value } = rewrite.resource;
  const spec = mappingAt(value.spec ?? value.secretDescriptor);
  if (['data', 'properties', 'dataFrom', 'dataFromWithOptions'].some((field) => spec[field] instanceof Unknown))
    throw new Declined('what it fetches is only known at deploy time');

  if (value.secretDescriptor && !value.spec) rewrite.move(['secretDescriptor'], ['spec']);
  if (spec.properties && !spec.data) rewrite.move(['spec', 'properties'], ['spec', 'data']);
  const poll = Number(environmentOf(rewrite).POLLER_INTERVAL_MILLISECONDS) || defaultPollMilliseconds;
  rewrite.set(['spec', 'refreshInterval'], `${Math.ceil(poll / 1000)}s`);
  rewrite.set(['spec', 'secretStoreRef'], store);
  convertTemplate(spec, rewrite);
  // An overlay may be the one to name the backend.
  convertSources({ ...spec, backendType: descriptorOf(rewrite.deployed).value.backendType ?? null }, rewrite);
  for (const field of storeFields) if (spec[field] !== undefined) rewrite.remove(['spec', field]);
}

function convertSources(spec: Mapping, rewrite: Rewrite): void {
  const entries = listAt(spec.data ?? spec.properties).map((entry) => mappingAt(entry));
  const keys = listAt(spec.dataFrom);
  keys.forEach((_, index) => rewrite.move(['spec', 'dataFrom', index], ['spec', 'dataFrom', index, 'extract', 'key']));
  const further = [
    ...listAt(spec.dataFromWithOptions).map((entry) => extractOf(mappingAt(entry), spec, rewrite)),
    ...entries.filter(({ path }) => path).map((entry) => findOf(entry, rewrite)),
  ];
  further.forEach((entry, index) => rewrite.set(['spec', 'dataFrom', keys.length + index], entry));
  if (spec.dataFromWithOptions !== undefined) rewrite.remove(['spec', 'dataFromWithOptions']);

  if (entries.length && entries.every(({ path }) => path)) return rewrite.remove(['spec', 'data']);
  for (const [index, entry] of [...entries.entries()].reverse()) {
    if (entry.path) rewrite.remove(['spec', 'data', index]);
    else convertEntry(entry, ['spec', 'data', index], spec, rewrite);
  }
}

/** The field that selects a version, and its new value. The old controller ignores the others; the new one would not. */
function versionOf(
  entry: Mapping,
  { backendType }: Mapping,
  rewrite: Rewrite,
): [field: string, value: Value] | undefined {
  const { version, versionId, versionStage } = entry;
  if (backendType === 'gcpSecretsManager' && version != null)
    return ['version', typeof version === 'number' ? String(version) : version];
  if (backendType === 'secretsManager' && versionId) {
    if (!rewrite.reaches('>=0.5.4')) throw new Declined('a `versionId` needs External Secrets 0.5.4');
    return ['versionId', versionId];
  }
  const hasStages = backendType === 'secretsManager' || backendType === 'alicloudSecretsManager';
  return hasStages && versionStage ? ['versionStage', versionStage] : undefined;
}

/** `a[0].b`, a lodash path, as `a.0.b`. */
const asGjson = (path: string): string => path.replace(/\[(\d+)\]/g, '.$1').replace(/^\./, '');

function convertEntry(entry: Mapping, at: Path, spec: Mapping, rewrite: Rewrite): void {
  const move = (field: string, to: string, value = entry[field]) => {
    rewrite.move([...at, field], [...at, 'remoteRef', to]);
    if (value !== undefined && value !== entry[field]) rewrite.set([...at, 'remoteRef', to], value);
  };
  const { key, property, secretType, isBinary } = entry;
  if (!entry.name || !key) throw new Declined('an entry of its `data` lacks `name` or `key`');
  rewrite.move([...at, 'name'], [...at, 'secretKey']);
  move('key', 'key', typeof secretType === 'string' && typeof key === 'string' ? `${secretType}/${key}` : key);
  if (property) move('property', 'property', typeof property === 'string' ? asGjson(property) : property);
  if (/\[\D/.test(textAt(property) ?? '')) rewrite.doubts.push('Rewrite the brackets in `property` as a gjson path.');

  const [versionField, version] = versionOf(entry, spec, rewrite) ?? [];
  if (versionField) move(versionField, 'version', version);
  if (versionField === 'versionId' && version) rewrite.prefix([...at, 'remoteRef', 'version'], version, 'uuid/');
  if (isBinary instanceof Unknown) throw new Declined('`isBinary` is only known at deploy time');
  if (isBinary === true) {
    move('isBinary', 'decodingStrategy', 'Base64');
    if (spec.backendType === 'secretsManager')
      rewrite.doubts.push(
        'Remove `decodingStrategy` where AWS holds the value as a `SecretBinary`, which needs no decoding.',
      );
  }
  for (const field of ['version', 'versionId', 'versionStage', 'secretType', 'recursive', 'isBinary']) {
    const isMoved = field === versionField || (field === 'isBinary' && isBinary === true);
    if (entry[field] !== undefined && !isMoved) rewrite.remove([...at, field]);
  }
}

function extractOf(entry: Mapping, spec: Mapping, rewrite: Rewrite): Mapping {
  const [field, written] = versionOf(entry, spec, rewrite) ?? [];
  if (written instanceof Unknown) throw new Declined('a version is only known at deploy time');
  const version = field === 'versionId' ? `uuid/${textAt(written)}` : written;
  return { extract: { key: entry.key ?? null, ...(version === undefined ? {} : { version }) } };
}

/** The old controller stays on one level unless told otherwise, and names each key by its last segment. */
function findOf({ path, recursive }: Mapping, rewrite: Rewrite): Mapping {
  if (typeof path !== 'string') throw new Declined('a `path` is only known at deploy time');
  rewrite.doubts.push('A `path` became `find` with a `rewrite`: check that it gives the same keys.');
  const level = `^${path.replace(/\/$/, '').replaceAll('.', '\\.')}/[^/]+$`;
  return {
    find: { path, name: { regexp: recursive === true ? '.*' : level } },
    rewrite: [{ regexp: { source: '^.*/', target: '' } }],
  };
}
