import { differsAt } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';

export const tuentiChangeDelayed: Rule = {
  id: 'tuenti-change-delayed',
  summary: 'New labels or annotations of a SecretDefinition reach its Secret only when the data next changes',
  severity: 'notice',
  effect: 'advice',
  change({ edited }, report) {
    for (const pair of edited) {
      const { after } = pair;
      if (after.kind !== 'SecretDefinition' || differsAt(pair, 'spec')) continue;
      const changed = ['labels', 'annotations'].find((field) => differsAt(pair, 'metadata', field));
      if (!changed) continue;
      report({
        subject: after,
        site: after.siteOf(['metadata', changed], 'key'),
        message: `The Secret of ${after.title} is written only when its data differs, so it keeps its old ${changed} until then.`,
        advice: 'Make the same change to the live Secret, or delete it once so that it is written again.',
        releases: '>=2.0.0',
      });
    }
  },
};
