import { isDeepStrictEqual } from 'node:util';
import type { Pair } from '../secrets/change';
import type { Fix } from '../manifests/edit';
import type { Manifest } from '../manifests/manifest';
import { isList, isMapping, isOpen, lacks, type Path, Unknown, type Value, valueAt } from '../manifests/value';
import type { Resource } from '../releases/resource';

function isEmpty(value: Value | undefined): boolean {
  if (isOpen(value)) return false;
  if (isList(value)) return value.length === 0;
  return isMapping(value) ? Object.keys(value).length === 0 : value === '';
}

/** Certainly absent, null or empty, which an operator written in Go cannot tell apart. */
export const isBlank = (root: Value | undefined, ...path: Path): boolean =>
  lacks(root, ...path) || isEmpty(valueAt(root, ...path));

/** Certainly there, and not empty. A value that is only known at deploy time is neither this nor blank. */
export function isFilled(root: Value | undefined, ...path: Path): boolean {
  const value = valueAt(root, ...path);
  return value !== undefined && value !== null && !(value instanceof Unknown) && !isEmpty(value);
}

/** Blank, in a manifest that nothing else will complete. */
export const omits = ({ partial, value }: Manifest, ...path: Path): boolean => !partial && isBlank(value, ...path);

/** Text that another tool may replace before it is applied: `<name>`, `$NAME` or `{{ name }}`. */
export const isFilledInLater = (text: string): boolean => /^<.*>$|\$[{(A-Z]|\{\{/.test(text);

export const differsAt = ({ before, after }: Pair, ...path: Path): boolean =>
  !isDeepStrictEqual(valueAt(before.value, ...path), valueAt(after.value, ...path));

/** For the quirks of old releases, which are not worth a doubt when nothing says that such a release runs. */
export const isPinnedIn = (resource: Resource, range: string): boolean =>
  resource.installation.known && resource.runs(range) !== 'never';

/** Sets a field that decides what the Secret holds, so a person should look. */
export const settingFix = (manifest: Manifest, path: Path, value: Value, description: string): Fix => ({
  safety: 'review',
  description,
  edits: [{ op: 'set', site: manifest.siteOf(path), value }],
});
