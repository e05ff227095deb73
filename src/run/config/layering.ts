import type { Config, EnvironmentConfig } from '../../deploy/config';
import { isList, isMapping, type Value, valueAt } from '../../manifests/value';
import type { ConfigFile } from './config';

/** A config's value over that of the file which it extends. Its own list items come first, so they keep their places. */
export function extended(own: Value, shared: Value | undefined): Value {
  if (isList(own) && isList(shared)) return [...own, ...shared];
  if (!isMapping(own) || !isMapping(shared)) return own;
  return {
    ...shared,
    ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, extended(value, valueAt(shared, key))])),
  };
}

/** The base's config, for a change that may not set its own rules. The releases are facts about the head, so they stay. */
export function trustedFrom(base: Config & ConfigFile, head: Config & ConfigFile): Config & ConfigFile {
  const keyOf = ({ name, paths }: EnvironmentConfig) => name ?? paths.join();
  const stated = new Map(head.environments?.map((each) => [keyOf(each), each.operators]));
  return {
    ...base,
    document: head.document,
    shared: head.shared,
    operators: head.operators,
    environments: base.environments?.map((each) => ({ ...each, operators: stated.get(keyOf(each)) ?? each.operators })),
  };
}
