import { textAt, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { omits } from '../../rules/fields';
import { unpinned, type VersionPins } from '../../rules/versions/version-pins';

const path = ['spec', 'version'];

const reads = ({ kind, value }: Resource, engine: string): boolean =>
  kind === 'VaultStaticSecret' && textAt(value, 'spec', 'type') === engine;

export const versionPins: VersionPins = {
  ignored(resource, report) {
    if (!reads(resource, 'kv-v1') || !valueAt(resource.value, ...path)) return;
    report({
      site: resource.siteOf(path),
      message: `A \`kv-v1\` engine has no versions, so ${resource.title} gets the current value and not the pinned one.`,
      advice: 'Remove `version`, or move the secret to a `kv-v2` engine.',
    });
  },
  unpinned(resource, report) {
    if (!reads(resource, 'kv-v2') || !(omits(resource, ...path) || valueAt(resource.value, ...path) === 0)) return;
    report(unpinned(resource, resource.siteOf(path), 'Set `spec.version`.'));
  },
};
