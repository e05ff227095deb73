import { valueAt } from '../../../manifests/value';
import { differsAt } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { templates } from '../encryption';

export const sopsSuspended: Rule = {
  id: 'sops-suspended',
  summary: 'A SopsSecret is suspended, so the operator will not act on it',
  severity: 'warning',
  effect: 'wrong',
  tree(snapshot, report, change) {
    const suspended = snapshot
      .resourcesOf('sops-secrets-operator')
      .filter(({ value }) => valueAt(value, 'spec', 'suspend') === true);
    if (!suspended.length) return;
    const rewritten = change?.edited.filter((pair) => differsAt(pair, ...templates)).map(({ after }) => after);
    const pending = new Set([...(rewritten ?? []), ...(change?.added ?? [])]);
    for (const resource of suspended) {
      const isPending = pending.has(resource);
      report({
        subject: resource,
        site: resource.siteOf(['spec', 'suspend']),
        severity: isPending ? 'warning' : 'notice',
        message: isPending
          ? 'This SopsSecret is suspended, so its Secrets are neither created nor updated by this change.'
          : 'This SopsSecret is suspended, so its Secrets are neither updated nor made again if they are deleted.',
        advice: 'Set `spec.suspend` to false with `sops edit` when it should take effect.',
      });
    }
  },
};
