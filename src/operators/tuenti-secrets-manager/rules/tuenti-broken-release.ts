import { groundsOf } from '../../../rules/crds/served';
import { isPinnedIn } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';

const broken = '2.0.0';

export const tuentiBrokenRelease: Rule = {
  id: 'tuenti-broken-release',
  summary: 'secrets-manager 2.0.0 crashes on every SecretDefinition',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    if (!isPinnedIn(resource, broken)) return;
    report({
      site: resource.siteOf(['kind']),
      message: `secrets-manager ${broken} crashes on every SecretDefinition, so no Secret is created or updated.`,
      advice: 'Run 2.0.1 or later.',
      releases: broken,
      related: groundsOf(resource, []),
    });
  },
};
