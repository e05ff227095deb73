import { textAt } from '../../../manifests/value';
import { settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';

const field = ['spec', 'path'];

export const vsoDataPath: Rule = {
  id: 'vso-data-path',
  summary: 'A kv-v2 path starts with data/, which the operator adds itself',
  severity: 'warning',
  effect: 'fails',
  kinds: ['VaultStaticSecret'],
  resource(resource, report) {
    const { value } = resource;
    const path = textAt(value, ...field)?.replace(/^\//, '');
    if (!path || textAt(value, 'spec', 'type') !== 'kv-v2') return;
    const prefix = ['data/', `${textAt(value, 'spec', 'mount')}/data/`].find((each) => path.startsWith(each));
    if (!prefix) return;
    report({
      site: resource.siteOf(field),
      message: `The operator puts the mount and \`data/\` before the path, so ${resource.title} looks under \`${prefix}\` twice and is unlikely to find its secret.`,
      advice: `Drop \`${prefix}\` from the path.`,
      fix: settingFix(resource, field, path.slice(prefix.length), 'Drops the part of the path that the operator adds.'),
    });
  },
};
