import { shownKey } from '../../../manifests/field-names';
import { mappingAt, textAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';
import { descriptorOf, itemsOf, keyLists } from '../descriptor';

export const kesFieldIgnored: Rule = {
  id: 'kes-field-ignored',
  summary: 'A field of a kubernetes-external-secrets resource has no effect on its Secret',
  severity: 'warning',
  effect: 'wrong',
  resource(resource, report) {
    for (const { path, item } of itemsOf(resource, 'dataFromWithOptions')) {
      if (item.isBinary !== true) continue;
      report({
        site: resource.siteOf([...path, 'isBinary'], 'key'),
        message: `\`isBinary\` has no effect in \`dataFromWithOptions\`, so the values of ${resource.title} are not decoded.`,
        advice: 'List the binary values one by one under `data`.',
      });
    }
    const { path, value } = descriptorOf(resource);
    const fetched = new Set(itemsOf(resource, ...keyLists).map(({ item }) => textAt(item, 'name')));
    for (const key in mappingAt(value, 'template', 'data')) {
      if (!fetched.has(key)) continue;
      report({
        site: resource.siteOf([...path, 'template', 'data', key], 'key'),
        message: `${resource.title} also fetches ${shownKey(key)}, and the fetched value wins over the one in \`template.data\`.`,
        advice: 'Fetch it under another name, or use `template.stringData`.',
      });
    }
  },
};
