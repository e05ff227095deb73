import type { SecretKinds } from '../catalog/secret-kinds';
import type { Manifest } from '../manifests/manifest';
import { isOpen, Unknown } from '../manifests/value';
import type { NotChecked } from '../tree/not-checked';

/** Says so when a manifest may be a secret resource, but its API version or kind is only known at deploy time. */
export function unknownTypeOf({ value, apiVersion, kind, file }: Manifest, kinds: SecretKinds): NotChecked[] {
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
  return [];
}
