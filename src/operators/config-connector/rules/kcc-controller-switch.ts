import { textAt } from '../../../manifests/value';
import { isFilled } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { optInOf, reconcilerAnnotation, runsDirect } from '../controller';

export const kccControllerSwitch: Rule = {
  id: 'kcc-controller-switch',
  summary: 'A Secret Manager resource moves between the Terraform and the direct controller',
  severity: 'warning',
  effect: 'advice',
  resource(resource, report, snapshot) {
    const asked = textAt(resource.value, ...reconcilerAnnotation);
    const optIn = asked && asked !== 'direct' && optInOf(resource, snapshot);
    if (!optIn) return;
    report({
      site: resource.siteOf(reconcilerAnnotation),
      message: `No value of this annotation forces the Terraform controller, and ${optIn.way} hands ${resource.title} to the direct one.`,
      advice: 'Remove the annotation. To avoid the direct controller, also remove the setting that chooses it.',
      releases: `>=${optIn.since}`,
    });
  },
  change({ base, head, kept }, report) {
    for (const { before, after } of kept) {
      if (after.group !== 'secretmanager.cnrm.cloud.google.com') continue;
      const wasDirect = runsDirect(before, base) !== 'never';
      if (wasDirect === (runsDirect(after, head) !== 'never')) continue;
      const optIn = wasDirect ? optInOf(before, base) : optInOf(after, head);
      if (!optIn) continue;
      if (!wasDirect) {
        report({
          subject: after,
          site: optIn.site,
          message: `${after.title} moves to the direct controller, through ${optIn.way}. That one does not write \`spec.resourceID\` back.`,
          advice: 'If anything reads `spec.resourceID`, point it at `status.externalRef`.',
        });
        continue;
      }
      const rotates = isFilled(after.value, 'spec', 'rotation', 'rotationPeriod');
      report({
        subject: after,
        site: after.siteOf(rotates ? ['spec', 'rotation', 'rotationPeriod'] : ['kind']),
        message:
          `${after.title} moves back to the Terraform controller, as ${optIn.way} no longer applies.` +
          (rotates ? ' That one fails if `rotationPeriod` differs from the value in Google Cloud.' : ''),
        advice: 'Make the manifest match the secret in Google Cloud before the switch.',
        severity: rotates ? 'warning' : 'notice',
      });
    }
  },
};
