import { differsAt } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { syncBlockOf } from '../refresh';
import { isFetching, pathIn, siteIn } from '../spec';

const contentFields = [['data'], ['dataFrom'], ['secretStoreRef'], ['target', 'template']];

export const esoChangeIgnored: Rule = {
  id: 'eso-change-ignored',
  summary: 'An ExternalSecret that never refreshes is edited, and the edit does not reach its Secret',
  severity: 'warning',
  effect: 'wrong',
  change({ edited }, report) {
    for (const pair of edited) {
      const { before, after } = pair;
      const block = isFetching(after) ? syncBlockOf(after) : undefined;
      // A new API version moves fields about, and a new target is written in any case.
      if (!block || before.version === 'v1alpha1' || differsAt(pair, ...pathIn(after, 'target', 'name'))) continue;
      const changed = contentFields.find((path) => differsAt(pair, ...pathIn(after, ...path)));
      if (!changed) continue;
      report({
        subject: after,
        site: siteIn(after, changed, 'key'),
        message: `With \`${block.setting}\`, an edit to ${after.title} causes no sync, so its Secret stays as it is.`,
        advice: 'Use `refreshPolicy: OnChange`, or delete the Secret after the merge so that it is written again.',
        releases: block.releases,
        related: [{ site: siteIn(after, block.path), message: 'This turns refreshing off.' }],
      });
    }
  },
};
