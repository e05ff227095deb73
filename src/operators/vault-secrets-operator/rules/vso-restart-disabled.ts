import { valueAt } from '../../../manifests/value';
import { isFilled, settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';

const hmac = ['spec', 'hmacSecretData'];

export const vsoRestartDisabled: Rule = {
  id: 'vso-restart-disabled',
  summary: 'hmacSecretData: false switches off the rolloutRestartTargets beside it',
  severity: 'warning',
  effect: 'wrong',
  kinds: ['VaultStaticSecret'],
  resource(resource, report) {
    if (valueAt(resource.value, ...hmac) !== false || !isFilled(resource.value, 'spec', 'rolloutRestartTargets'))
      return;
    report({
      site: resource.siteOf(hmac),
      message: `With \`hmacSecretData: false\`, ${resource.title} never restarts its \`rolloutRestartTargets\`, so their pods keep the old values.`,
      advice: 'Remove `hmacSecretData`, or the targets.',
      fix: settingFix(resource, hmac, true, 'Lets the operator notice new values and restart the targets.'),
    });
  },
};
