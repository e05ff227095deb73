import type { Operator } from '../catalog/operator';
import { differs } from '../manifests/difference';
import type { Manifest } from '../manifests/manifest';
import { isList, isMapping, listAt, type Mapping, type Path, textAt, type Value, valueAt } from '../manifests/value';
import { behaviourOf, type Reference } from './behaviour';
import { matchesOf } from './parts';

/** A reference, with what its place in the object says about it. */
export interface Usage extends Reference {
  /** How a pod gets the values. `subPath` is a volume with such a mount, which the kubelet never refreshes. */
  readonly via: 'env' | 'envFrom' | 'volume' | 'subPath' | 'other';
  /** The object does without it. */
  readonly optional?: boolean;
}

/** The API groups whose fields are known to mean what their names say. */
const knownGroups =
  /^(?:|apps|batch|extensions|networking\.k8s\.io|gateway\.networking\.k8s\.io|\w+\.toolkit\.fluxcd\.io)$/;

/** `secret`, `secretName`, `existingSecret`, `passwordSecretRef`, `imagePullSecrets` and the like. */
const secretField = /secrets?(?:name|(?:key)?ref)?$/i;
/** Lists whose items are `{kind: Secret, name}`. */
const typedLists = new Set(['valuesFrom', 'substituteFrom', 'healthChecks', 'certificateRefs']);
/** These hold no reference that the object itself needs. */
const skippedFields = new Set(['metadata', 'status', 'patches', 'postRenderers', 'secretGenerator', 'sops']);
const chartValues = new Set(['values', 'valuesObject', 'valuesInline']);

/** What a manifest that is no secret resource needs: a workload, an Ingress, a Flux object, chart values or any other. */
export function referencesIn(manifest: Manifest, operators: readonly Operator[]): Usage[] {
  const { kind, group, value: root } = manifest;
  if (kind === 'ConfigMap' || kind === 'CustomResourceDefinition') return [];
  const mounts = operators.flatMap((operator) => behaviourOf(operator).mountedBy ?? []);
  const chartNamespace = valueAt(root.spec, 'targetNamespace') ?? valueAt(root.spec, 'destination', 'namespace');
  const references: Usage[] = [];

  function visit(value: Value, path: Path, isKnown: boolean, inValues: boolean): void {
    if (isList(value)) for (const [index, item] of value.entries()) visit(item, [...path, index], isKnown, inValues);
    if (!isMapping(value) || value.enabled === false) return;
    // A pod spec means the same in every kind that holds one.
    const known = !inValues && (isKnown || isList(value.containers));
    const add = (found: readonly Reference[], isSure = known) => {
      const namespace = inValues ? chartNamespace : undefined;
      for (const each of found)
        references.push({
          optional: Boolean(value.optional),
          ...each,
          via: viaOf(each.path, root),
          namespace: each.namespace ?? namespace,
          guessed: !isSure,
        });
    };
    for (const { field, kind: mounted } of mounts) {
      const name = valueAt(value, ...field);
      if (name != null) add([{ kind: mounted, path: [...path, ...field], name }]);
    }
    for (const [field, child] of Object.entries(value)) {
      const here = [...path, field];
      if (skippedFields.has(field)) continue;
      if (typedLists.has(field)) add(typedSecrets(child, here));
      else if (secretField.test(field) && !createsIt(value)) {
        // A service account's `secrets` only limits what its pods may mount.
        add(secretsNamedBy(child, here), known && field !== 'secrets');
      }
      if (field === 'volumes' && isList(child)) {
        child.forEach((volume, index) =>
          visit(volume, [...here, index], known && !isUnmounted(volume, value), inValues),
        );
      } else visit(child, here, known, inValues || chartValues.has(field));
    }
  }
  visit(root, [], kind !== '' && knownGroups.test(group), kind === '');
  return references;
}

/** The kubelet passes over a volume that no container mounts. A pod with no mounts at all may get them from a patch. */
function isUnmounted(volume: Value, pod: Mapping): boolean {
  const mounts = matchesOf(pod, ['*', '*', 'volumeMounts', '*', 'name']);
  return mounts.length > 0 && mounts.every(({ value }) => differs(value, valueAt(volume, 'name')) === 'always');
}

function viaOf(path: Path, root: Mapping): Usage['via'] {
  if (path.includes('envFrom')) return 'envFrom';
  if (path.includes('valueFrom')) return 'env';
  const at = path.lastIndexOf('volumes');
  if (at < 0) return 'other';
  const name = valueAt(root, ...path.slice(0, at + 2), 'name');
  const mounts = matchesOf(valueAt(root, ...path.slice(0, at)), ['*', '*', 'volumeMounts', '*']);
  const isPinned = ({ value }: { value: Value }) =>
    valueAt(value, 'name') === name && Boolean(valueAt(value, 'subPath') ?? valueAt(value, 'subPathExpr'));
  return mounts.some(isPinned) ? 'subPath' : 'volume';
}

const createsIt = (settings: Mapping): boolean => settings.create === true || settings.createSecret === true;

const typedSecrets = (list: Value, path: Path): Reference[] =>
  listAt(list).flatMap((item, index) => {
    const kind = valueAt(item, 'kind') ?? (path.at(-1) === 'certificateRefs' && 'Secret');
    const key = path.at(-1) === 'valuesFrom' ? (valueAt(item, 'valuesKey') ?? 'values.yaml') : null;
    return kind === 'Secret' && isMapping(item) ? secretsNamedBy({ ...item, key }, [...path, index]) : [];
  });

/** A name, a selector, a volume source, or a list of those. */
function secretsNamedBy(value: Value, path: Path): Reference[] {
  if (isList(value)) return value.flatMap((item, index) => secretsNamedBy(item, [...path, index]));
  if (!isMapping(value)) return [{ kind: 'Secret', path, name: value }];
  if (value.enabled === false || createsIt(value)) return [];
  const field = value.secretName === undefined ? 'name' : 'secretName';
  const secret = {
    kind: 'Secret',
    path: [...path, field],
    name: value[field],
    namespace: value.namespace,
    optional: Boolean(value.optional),
  };
  const keys = [value, ...listAt(value, 'items')].flatMap((each) => textAt(each, 'key') ?? []);
  return keys.length ? keys.map((key) => ({ ...secret, key })) : [secret];
}
