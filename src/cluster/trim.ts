import { flagsIn } from '../deploy/installs/image';
import { type Programs, splitImage } from '../deploy/installs/programs';
import {
  isList,
  isMapping,
  listAt,
  type Mapping,
  mappingAt,
  type Path,
  textAt,
  Unknown,
  type Value,
  valueAt,
} from '../manifests/value';
import { lastApplied } from '../secrets/parts';

const picked = (mapping: Mapping, keep: (key: string, value: Value) => boolean): Mapping =>
  Object.fromEntries(Object.entries(mapping).filter(([key, value]) => keep(key, value)));

const only = (mapping: Mapping, ...keys: string[]): Mapping => picked(mapping, (key) => keys.includes(key));

/** Any other annotation may hold a value, as kubectl's copy of the manifest does. */
const isHarmless = (key: string, value: Value): boolean =>
  value === 'true' || /^argocd\.argoproj\.io\/(?:tracking-id|sync-options|compare-options)$/.test(key);

const metadataOf = (object: Mapping): Mapping => ({
  ...only(mappingAt(object, 'metadata'), 'name', 'namespace', 'labels', 'ownerReferences'),
  annotations: picked(mappingAt(object, 'metadata', 'annotations'), isHarmless),
});

/**
 * The names of a Secret's keys are in its managed fields, so its values need not be asked for. A key that was once
 * applied through `stringData` may outlive its entry there, so then the names are left out.
 * https://kubernetes.io/docs/reference/using-api/server-side-apply/#field-management
 */
export function trimSecret(secret: Mapping): Mapping {
  const managed = listAt(secret, 'metadata', 'managedFields').map((entry) => mappingAt(entry, 'fieldsV1'));
  const keys = managed
    .flatMap((fields) => Object.keys(mappingAt(fields, 'f:data')))
    .flatMap((field) => (field.startsWith('f:') ? field.slice('f:'.length) : []));
  const isComplete = keys.length > 0 && !managed.some((fields) => 'f:stringData' in fields);
  return { metadata: metadataOf(secret), ...(isComplete && { keys }) };
}

export const trimCrd = (crd: Mapping): Mapping => ({
  ...only(crd, 'apiVersion', 'kind', 'spec'),
  metadata: only(mappingAt(crd, 'metadata'), 'name'),
  status: only(mappingAt(crd, 'status'), 'storedVersions'),
});

export function trimObject(object: Mapping, secretFields: readonly Path[]): Mapping {
  const body = picked(object, (key) => key !== 'metadata' && key !== 'status');
  const apiVersion = writtenAs(object);
  return {
    ...mappingAt(masked(body, secretFields)),
    metadata: { ...metadataOf(object), managedFields: apiVersion ? [{ apiVersion }] : [] },
  };
}

/** The API version of the last apply, or else of the last write to the `spec`. */
function writtenAs(object: Mapping): string | undefined {
  const applied = /"apiVersion":"([\w./-]+)"/.exec(textAt(object, 'metadata', 'annotations', lastApplied) ?? '')?.[1];
  const writes = listAt(object, 'metadata', 'managedFields').filter((entry) => valueAt(entry, 'fieldsV1', 'f:spec'));
  const applies = writes.filter((entry) => textAt(entry, 'operation') === 'Apply');
  if (applied && !applies.length) return applied;
  const timeOf = (entry: Value) => textAt(entry, 'time') ?? '';
  const latest = (applies.length ? applies : writes).sort((a, b) => timeOf(a).localeCompare(timeOf(b))).at(-1);
  return textAt(latest, 'apiVersion');
}

const hidden = new Unknown('variable', '');

function masked(value: Value, patterns: readonly Path[]): Value {
  if (!patterns.length) return value;
  if (patterns.some((pattern) => !pattern.length)) return hidden;
  const below = (step: string | number) =>
    patterns.filter(([first]) => first === '*' || first === step).map((pattern) => pattern.slice(1));
  if (isList(value)) return value.map((item, index) => masked(item, below(index)));
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, masked(child, below(key))]));
}

const credentialFlag = /^[^=]*(?:token|password|secret[-_.]?(?:id|key)|api[-_.]?key)=/i;

/** Only the containers that run a known program, without their environment or credentials among their flags. */
export function trimWorkload(workload: Mapping, kind: string, known: readonly Programs[]): Mapping | undefined {
  const pod = mappingAt(workload, 'spec', 'template');
  const containers = listAt(pod, 'spec', 'containers').flatMap((container) => {
    const image = textAt(container, 'image') ?? '';
    if (!known.some((programs) => programs.byImage(splitImage(image).name))) return [];
    const words = [...listAt(container, 'command'), ...listAt(container, 'args')].map(String);
    const firstFlag = words.findIndex((word) => word.startsWith('-'));
    const flags = flagsIn(words).filter((flag) => !credentialFlag.test(flag));
    return { image, args: [...(firstFlag < 0 ? words : words.slice(0, firstFlag)), ...flags] };
  });
  if (!containers.length) return undefined;
  return {
    kind,
    metadata: only(mappingAt(workload, 'metadata'), 'name', 'namespace', 'labels'),
    spec: { template: { metadata: only(mappingAt(pod, 'metadata'), 'labels'), spec: { containers } } },
  };
}

export const trimArgoSettings = (configMap: Mapping): Mapping => ({
  kind: 'ConfigMap',
  metadata: only(mappingAt(configMap, 'metadata'), 'name', 'namespace'),
  data: only(mappingAt(configMap, 'data'), 'application.resourceTrackingMethod', 'application.instanceLabelKey'),
});
