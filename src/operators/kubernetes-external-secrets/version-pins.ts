import { type Mapping, textAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { isBlank, isPinnedIn } from '../../rules/fields';
import { isUuid, meansCurrent, namesVersion, unpinned, type VersionPins } from '../../rules/versions/version-pins';
import { descriptorOf, itemsOf, keyLists } from './descriptor';

/** By backend, the keys that choose a version, with the release from which each is read. The first is a fixed pin. */
const versionKeys = new Map<string, Readonly<Record<string, string>>>([
  ['secretsManager', { versionId: '5.0.0', versionStage: '2.2.0' }],
  ['gcpSecretsManager', { version: '1.0.0' }],
  ['systemManager', {}],
  ['vault', {}],
  ['azureKeyVault', {}],
]);

const versionKeysOf = (resource: Resource) =>
  versionKeys.get(textAt(descriptorOf(resource).value, 'backendType') ?? '');
const referencesOf = (resource: Resource) => itemsOf(resource, ...keyLists, 'dataFromWithOptions');

export const versionPins: VersionPins = {
  ignored(resource, report, snapshot) {
    const known = versionKeysOf(resource);
    if (!known) return;
    for (const { path, item } of referencesOf(resource)) {
      for (const key of Object.keys(item).filter(namesVersion)) {
        const version = item[key];
        if (version === null || (typeof version === 'string' && meansCurrent(version))) continue;
        const why = whyIgnored(key, item, known, resource);
        const isMisspelt = !/^version(Id|Stage)?$/.test(key);
        if (!why || (isMisspelt && snapshot.validator.isInvalidAt(resource, ...path, key))) continue;
        const { reason, ...rest } = why;
        report({
          site: resource.siteOf([...path, key], 'key'),
          message: `${resource.title} does not get the version in \`${key}\`: ${reason}.`,
          ...rest,
        });
      }
    }
  },
  invalid(resource, report) {
    if (!versionKeysOf(resource)?.versionStage) return;
    for (const { path, item } of referencesOf(resource)) {
      if (!isUuid(textAt(item, 'versionStage') ?? '') || !isBlank(item, 'versionId')) continue;
      report({
        site: resource.siteOf([...path, 'versionStage']),
        message: `\`versionStage\` holds a version id. AWS finds no such staging label, so ${resource.title} fails to sync.`,
        advice: 'Put it in `versionId`.',
      });
    }
  },
  unpinned(resource, report) {
    const [key] = Object.keys(versionKeysOf(resource) ?? {});
    if (!key || resource.partial) return;
    for (const { path, item } of referencesOf(resource)) {
      if (isBlank(item, key) || item[key] === 'latest')
        report(unpinned(resource, resource.siteOf([...path, key]), `Set \`${key}\`.`));
    }
  },
};

function whyIgnored(key: string, item: Mapping, known: Readonly<Record<string, string>>, resource: Resource) {
  const since = known[key];
  if (!since) {
    const [pin] = Object.keys(known);
    return {
      reason: 'its backend never reads that key',
      advice: pin ? `Use \`${pin}\`.` : 'Remove it: this backend cannot pin.',
    };
  }
  if (isPinnedIn(resource, `<${since}`)) {
    return { reason: `that key is read from ${since}`, advice: 'Upgrade the operator.', releases: `<${since}` };
  }
  if (key !== 'versionStage' || !textAt(item, 'versionId')) return undefined;
  return {
    reason: '`versionId` wins over it',
    advice: 'Keep one of the two.',
    releases: '>=5.0.0',
    severity: 'warning' as const,
  };
}
