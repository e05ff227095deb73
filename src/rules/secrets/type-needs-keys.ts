import { keysNeededBy } from '../../secrets/parts';
import { writersOf } from '../../secrets/writer';
import { code } from '../../schema/describe';
import { listed } from '../../util/words';
import type { Rule } from '../rule';

export const typeNeedsKeys: Rule = {
  id: 'type-needs-keys',
  summary: 'An operator is asked for a typed Secret without the keys that the type needs',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const secret of writersOf(resource)) {
      const { conduct, output } = secret;
      // The API server's own check covers a plain Secret.
      if (conduct.applied || conduct.undecided || !output.type) continue;
      const needed = keysNeededBy.get(secret.statedType ?? '');
      if (!needed) continue;
      const { names, complete } = secret.keys;
      const missing = needed.filter((choices) => !choices.some((key) => names.includes(key)));
      if (!complete || !names.length || !missing.length) continue;
      const keys = listed(missing.map((choices) => choices.map(code).join(' or ')));
      report({
        site: resource.siteOf(secret.pathOf(output.type)),
        severity: conduct.existing === 'merges' ? 'warning' : 'error',
        message: `Type \`${secret.type}\` needs ${keys}, which ${resource.title} does not write. The operator cannot create ${secret.title}.`,
        advice: 'Write the keys under those names, or leave the type out.',
      });
    }
  },
};
