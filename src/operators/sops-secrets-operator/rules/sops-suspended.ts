import { valueAt } from '../../../manifests/value';
import { differsAt } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { templates } from '../encryption';

export const sopsSuspended: Rule = {
  id: 'sops-suspended',
  summary: 'A suspended SopsSecret is added or edited, and the operator will not act on it',
  severity: 'warning',
  effect: 'wrong',
  change({ edited, added }, report) {
    const rewritten = edited.filter((pair) => pair.after.kind === 'SopsSecret' && differsAt(pair, ...templates));
    for (const resource of [...rewritten.map(({ after }) => after), ...added]) {
      if (resource.kind !== 'SopsSecret' || valueAt(resource.value, 'spec', 'suspend') !== true) continue;
      report({
        subject: resource,
        site: resource.siteOf(['spec', 'suspend']),
        message: 'This SopsSecret is suspended, so its Secrets are neither created nor updated by this change.',
        advice: 'Set `spec.suspend` to false with `sops edit` when the change should take effect.',
      });
    }
  },
};
