import { groundsOf } from '../../../rules/crds/served';
import type { Rule } from '../../../rules/rule';
import { ownsSecret } from '../behaviour';

export const certificateOwner: Rule = {
  id: 'certificate-owner',
  summary: 'The change makes Certificates own their Secrets, which are then deleted with them',
  severity: 'warning',
  effect: 'advice',
  change({ base, head, kept }, report) {
    if (!base.resourcesOf('cert-manager').length || !head.resourcesOf('cert-manager').some(ownsSecret)) return;
    for (const { before, after } of kept) {
      // With no flags to read on the base, the setting may have been on all along.
      const wasOff = before.installation.pins.some(({ flags }) => flags) && !ownsSecret(before);
      if (!wasOff || !ownsSecret(after)) continue;
      report({
        subject: after,
        site: after.siteOf(['spec', 'secretName']),
        message: `The change turns on \`--enable-certificate-owner-ref\`, so deleting or renaming ${after.title} will delete its Secret.`,
        cause: 'With `--enable-certificate-owner-ref`, deleting or renaming a Certificate deletes its Secret.',
        advice: 'Leave it off if a Secret has to outlive its Certificate, or back the Secrets up.',
        related: groundsOf(after, []),
      });
    }
  },
};
