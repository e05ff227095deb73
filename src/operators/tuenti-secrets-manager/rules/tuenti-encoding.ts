import { shownKey } from '../../../manifests/field-names';
import { mappingAt, textAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';

export const tuentiEncoding: Rule = {
  id: 'tuenti-encoding',
  summary: 'A SecretDefinition names an encoding other than text or base64',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const [key, source] of Object.entries(mappingAt(resource.value, 'spec', 'keysMap'))) {
      const encoding = textAt(source, 'encoding');
      if (!encoding || encoding === 'text' || encoding === 'base64') continue;
      report({
        site: resource.siteOf(['spec', 'keysMap', key, 'encoding']),
        message: `The operator does not know the encoding of ${shownKey(key)}, so no key of ${resource.title} is synced.`,
        advice: 'Use `text` or `base64`, in lower case.',
      });
    }
  },
};
