import { secretsWrittenBy } from '../../behaviour/written-secret';
import { listed } from '../../words';
import type { Rule } from '../rule';

/** For each type, the keys that it needs: one of every inner list. */
const neededKeys = new Map([
  ['kubernetes.io/tls', [['tls.crt'], ['tls.key']]],
  ['kubernetes.io/basic-auth', [['username', 'password']]],
  ['kubernetes.io/ssh-auth', [['ssh-privatekey']]],
  ['kubernetes.io/dockercfg', [['.dockercfg']]],
  ['kubernetes.io/dockerconfigjson', [['.dockerconfigjson']]],
]);

export const typeNeedsKeys: Rule = {
  id: 'type-needs-keys',
  summary: 'An operator is asked for a typed Secret without the keys that the type needs',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const secret of secretsWrittenBy(resource)) {
      const { conduct, output } = secret;
      // The API server's own check covers a plain Secret.
      if (conduct.applied || conduct.undecided || !output.type) continue;
      const needed = neededKeys.get(secret.statedType ?? '');
      if (!needed) continue;
      const { names, complete } = secret.keys;
      const missing = needed.filter((choices) => !choices.some((key) => names.includes(key)));
      if (!complete || !names.length || !missing.length) continue;
      const keys = listed(missing.map((choices) => choices.map((key) => `\`${key}\``).join(' or ')));
      report({
        site: resource.siteOf(secret.pathOf(output.type)),
        severity: conduct.existing === 'merges' ? 'warning' : 'error',
        message: `Type \`${secret.type}\` needs ${keys}, which ${resource.title} does not write. The operator cannot create ${secret.title}.`,
        advice: 'Write the keys under those names, or leave the type out.',
      });
    }
  },
};
