import { looksSecret, type SecretKinds } from '../catalog/secret-kinds';
import { isPlainName } from '../manifests/field-names';
import type { Manifest } from '../manifests/manifest';
import { isOpen, Unknown } from '../manifests/value';
import type { NotChecked } from '../tree/not-checked';

/** Says so when a manifest may be a secret resource, but its type is only known at deploy time, or not to us. */
export function unknownTypeOf(manifest: Manifest, kinds: SecretKinds): NotChecked[] {
  const { value, apiVersion, group, kind, file, document } = manifest;
  const isUnknown = (key: string) => value[key] instanceof Unknown || (value[key] === undefined && isOpen(value));
  if (value.kind instanceof Unknown && value.kind.source === 'sops') {
    return [{ file, reason: 'its kind is encrypted too' }];
  }
  if (kind && isUnknown('apiVersion') && kinds.resembles(kind)) {
    return [{ file, reason: `the API version of its ${kind} is only known at deploy time` }];
  }
  if (apiVersion && isUnknown('kind') && kinds.resembles(apiVersion)) {
    return [{ file, reason: `the kind of its ${apiVersion} object is only known at deploy time` }];
  }
  const isObject = value.metadata !== undefined && document.form !== 'embedded' && /^[a-z\d.-]+$/.test(group);
  // The rule on unknown kinds reports slips.
  if (
    isObject &&
    looksSecret(kind) &&
    isPlainName(kind) &&
    !kinds.ownerOf(group) &&
    !kinds.meantBy(manifest, false).length
  ) {
    return [{ file, reason: `the kind ${kind} of ${group} is not known (describe it under \`customOperators\`)` }];
  }
  return [];
}
