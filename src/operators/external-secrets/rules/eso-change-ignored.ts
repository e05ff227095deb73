import { differs } from '../../../manifests/difference';
import { mappingAt, type Path, valueAt } from '../../../manifests/value';
import { differsAt } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { changeOfData } from '../../../rules/secrets/edits';
import { meantForSecret } from '../../../rules/secrets/metadata-not-copied';
import type { Pair } from '../../../secrets/change';
import { type Writer, writersOf } from '../../../secrets/writer';
import { freezeOf, syncBlockOf } from '../refresh';
import { isFetching, pathIn, siteIn, specOf } from '../spec';

const contentFields = [['data'], ['dataFrom'], ['secretStoreRef'], ['target', 'template']];

export const esoChangeIgnored: Rule = {
  id: 'eso-change-ignored',
  summary: 'An ExternalSecret that never refreshes, or whose target is immutable, is edited to no effect',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const pair of edited) {
      const { before, after } = pair;
      const freeze = isFetching(after) ? freezeOf(after) : undefined;
      const [[old], [secret]] = freeze ? [writersOf(before), writersOf(after)] : [[], []];
      // A new API version moves fields about.
      if (!freeze || !old || !secret || before.version === 'v1alpha1') continue;
      const related = [{ site: siteIn(after, freeze.path), message: 'This keeps the Secret as it is.' }];
      if (differs(old.writtenName, secret.writtenName) !== 'never') {
        const problem = neverWritten(secret);
        if (problem) report({ ...problem, related });
        continue;
      }
      const changed = ignoredField(pair, old, secret);
      if (!changed) continue;
      report({
        subject: after,
        site: after.siteOf(changed, 'key'),
        message: `With \`${freeze.setting}\`, this edit to ${after.title} does not reach its Secret, which stays as it is.`,
        advice: syncBlockOf(after)
          ? 'Use `refreshPolicy: OnChange`, or delete the Secret after the merge so that it is written again.'
          : 'Give the Secret a new name and move what uses it, or delete the Secret after the merge.',
        releases: freeze.releases,
        formerRule: valueAt(specOf(after), 'target', 'immutable') === true ? 'immutable-changed' : undefined,
        related,
      });
    }
  },
};

/** Any other target is written when it is missing. */
function neverWritten(secret: Writer): Problem | undefined {
  const { resource } = secret;
  const block = syncBlockOf(resource);
  if (!block || valueAt(specOf(resource), 'target', 'creationPolicy') !== 'Orphan') return undefined;
  return {
    subject: resource,
    site: secret.nameSite,
    message: `From 0.18.1, with \`${block.setting}\` and \`creationPolicy: Orphan\`, ${resource.title} stays ready and never writes ${secret.title}.`,
    advice: 'Rename the resource too, or use `refreshPolicy: OnChange`.',
    releases: '>=0.18.1',
  };
}

function ignoredField(pair: Pair, old: Writer, secret: Writer): Path | undefined {
  const { after } = pair;
  const inSpec = (...path: Path) => pathIn(after, ...path);
  if (changeOfData(old, secret) !== 'never')
    return contentFields.map((path) => inSpec(...path)).find((path) => differsAt(pair, ...path));
  if (secret.statedType && secret.type !== old.type) return inSpec('target', 'template', 'type');
  for (const part of ['labels', 'annotations'] as const) {
    if (differs(old.stated(part), secret.stated(part)) !== 'never') return inSpec('target', 'template', 'metadata');
    // Other labels of the resource are copied too, but few are there for the Secret's sake.
    const key = Object.keys(mappingAt(after.value, 'metadata', part)).find(
      (each) => meantForSecret[part].test(each) && differsAt(pair, 'metadata', part, each),
    );
    if (key && secret.conduct.copiesLabels) return ['metadata', part, key];
  }
  const changesOwner =
    old.conduct.owned !== secret.conduct.owned && !old.conduct.undecided && !secret.conduct.undecided;
  return changesOwner && syncBlockOf(after) ? inSpec('target', 'creationPolicy') : undefined;
}
