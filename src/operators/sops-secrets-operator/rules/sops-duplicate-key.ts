import { shownKey } from '../../../manifests/field-names';
import { listAt, mappingAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { templates } from '../encryption';

export const sopsDuplicateKey: Rule = {
  id: 'sops-duplicate-key',
  summary: 'A SopsSecret has one key in both data and stringData',
  severity: 'warning',
  effect: 'wrong',
  resource(resource, report) {
    if (resource.version !== 'v1alpha3') return;
    listAt(resource.value, ...templates).forEach((template, index) => {
      for (const key in mappingAt(template, 'stringData')) {
        if (!Object.hasOwn(mappingAt(template, 'data'), key)) continue;
        report({
          site: resource.siteOf([...templates, index, 'stringData', key], 'key'),
          message: `${shownKey(key)} is in both \`data\` and \`stringData\`. The Secret gets the \`data\` value, unlike a core Secret.`,
          advice: 'Remove one of the two with `sops edit`.',
        });
      }
    });
  },
};
