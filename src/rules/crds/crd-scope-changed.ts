import type { Rule } from '../rule';
import { editedCrds, tiesTo, usersOf } from './crd-pairs';

export const crdScopeChanged: Rule = {
  id: 'crd-scope-changed',
  summary: 'A changed CRD moves between namespaced and cluster scope',
  severity: 'error',
  effect: 'refused',
  change(change, report) {
    for (const { before, after, operator } of editedCrds(change)) {
      if (before.definition.namespaced === after.definition.namespaced) continue;
      const scope = after.definition.namespaced ? 'Namespaced' : 'Cluster';
      report({
        site: after.manifest.siteOf(['spec', 'scope']),
        key: after.title,
        message: `The scope of ${after.title} changes to \`${scope}\`. The API server refuses that, and replacing the CRD deletes every ${after.definition.kind} with the Secrets that they own.`,
        advice: 'Keep the scope, and add another kind for the new one.',
        related: tiesTo(usersOf(after, operator, change.head), () => ['kind'], 'has this kind'),
      });
    }
  },
};
