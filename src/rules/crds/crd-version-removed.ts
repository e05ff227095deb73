import type { Change } from '../../secrets/change';
import { versionNamed } from '../../schema/crd';
import type { VersionDefinition } from '../../schema/definition';
import type { Problem, Rule } from '../rule';
import { type EditedCrd, editedCrds, isCertainFor, manifestCount, tiesTo, usersOf } from './crd-pairs';

export const crdVersionRemoved: Rule = {
  id: 'crd-version-removed',
  summary: 'A changed CRD drops an API version, or stops serving it',
  severity: 'error',
  effect: 'refused',
  change(change, report) {
    for (const edited of editedCrds(change)) {
      for (const version of edited.before.definition.versions) {
        const problem = problemOf(version, edited, change);
        if (problem) report({ ...problem, key: `${edited.after.title} ${version.name}` });
      }
    }
  },
};

function problemOf(was: VersionDefinition, edited: EditedCrd, { head }: Change): Problem | undefined {
  const { after, operator, isRefresh } = edited;
  const { name } = was;
  const is = versionNamed(after.definition, name);
  if (is && (is.served || !was.served)) return undefined;
  const wasStored = !is && was.storage;
  if (isRefresh && !wasStored) return undefined;

  const users = usersOf(after, operator, head).filter(({ version }) => was.served && version === name);
  const site = after.manifest.siteOf(is ? [...after.versionPath(name), 'served'] : ['spec', 'versions'], 'key');
  const change = `${after.title} ${is ? 'stops serving' : 'drops'} \`${name}\``;
  const refused = users.length ? ` ${manifestCount(users)} of that version will be refused.` : '';
  const related = tiesTo(users, () => ['apiVersion'], `is \`${name}\``);
  if (wasStored) {
    const blocked =
      'Where the earlier CRD is installed, the API server refuses the update, since `status.storedVersions` lists it.';
    return {
      site,
      related,
      severity: isRefresh ? 'warning' : 'error',
      cause: `The ${operator.title} CRDs drop \`${name}\`, in which objects are stored. ${blocked}`,
      message: `${change}, in which objects are stored. ${blocked}${refused}`,
      advice:
        'Keep the version listed until the objects are rewritten in another one. Never force the update: that deletes them.',
    };
  }
  if (users.length) {
    return {
      site,
      related,
      severity: isCertainFor(users, head) ? 'error' : 'warning',
      message: `${change}.${refused}`,
      advice: 'Move the manifests to a version that both CRDs serve, in an earlier change.',
    };
  }
  const stored = is ? '' : ', and so will this update where `status.storedVersions` still lists it';
  return {
    site,
    severity: 'warning',
    effect: 'advice',
    message: `${change}. No manifest here uses it. Any elsewhere will be refused${stored}.`,
  };
}
