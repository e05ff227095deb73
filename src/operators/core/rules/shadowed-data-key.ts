import { decodeBase64 } from '../../../util/go/base64';
import { shownKey } from '../../../manifests/field-names';
import { isMapping, isOpen, mappingAt, Unknown } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';

export const shadowedDataKey: Rule = {
  id: 'shadowed-data-key',
  summary: 'A Secret has the same key in data and stringData',
  severity: 'error',
  effect: 'wrong',
  resource(resource, report) {
    const { data, stringData } = resource.value;
    if (!isMapping(data) || !isMapping(stringData)) return;
    for (const [key, text] of Object.entries(stringData)) {
      const encoded = data[key];
      if (!Object.hasOwn(data, key) || text === null) continue;
      const site = resource.siteOf(['data', key], 'key');
      const winner = resource.siteOf(['stringData', key], 'key');
      // An overlay that overrides a key of its Kustomize base does so on purpose.
      if (site.document !== winner.document) continue;
      const bytes = typeof encoded === 'string' ? decodeBase64(encoded) : undefined;
      const isTemplate = resource.document.form === 'helm' || isOpen(data);
      const losesValue = bytes?.length && typeof text === 'string' && !bytes.equals(Buffer.from(text));
      const isOnlyKey = Object.keys(mappingAt(site.document.value, 'data')).length === 1 && !isOpen(data);
      const isEncrypted = [encoded, text].some((value) => value instanceof Unknown && value.source === 'sops');
      report({
        site,
        severity: losesValue && !isTemplate ? 'error' : 'warning',
        message: `${resource.title} has ${shownKey(key)} in both \`data\` and \`stringData\`. \`stringData\` wins without a warning, so the value under \`data\` is never used.`,
        advice: 'Keep the key in one of the two.',
        related: [{ site: winner, message: 'This value wins.' }],
        fix:
          isEncrypted || isTemplate
            ? undefined
            : {
                safety: 'safe',
                description: 'Removes the entry under `data`, which has no effect.',
                edits: [{ op: 'remove', site: isOnlyKey ? { ...site, path: site.path.slice(0, -1) } : site }],
              },
      });
    }
  },
};
