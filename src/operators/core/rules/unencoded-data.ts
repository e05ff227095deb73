import { isUtf8 } from 'node:buffer';
import { decodeBase64 } from '../../../util/go/base64';
import { shownField } from '../../../manifests/field-names';
import { isMapping, valueAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';

/** Words, with a number after them or not, and hexadecimal. Base64 of random bytes hardly ever looks like these. */
const looksTyped = /^(?:[A-Za-z][a-z]{2,}(?:[A-Z][a-z]{2,})*\d*|[a-z\d]{8,})$/;

export const unencodedData: Rule = {
  id: 'unencoded-data',
  summary: 'Plain text under data happens to be valid base64, and is decoded to other bytes',
  severity: 'warning',
  effect: 'wrong',
  resource(resource, report) {
    const { data, stringData } = resource.value;
    if (!isMapping(data) || resource.partial) return;
    for (const key in data) {
      const value = data[key];
      if (typeof value !== 'string' || !looksTyped.test(value) || valueAt(stringData, key) !== undefined) continue;
      const bytes = decodeBase64(value);
      if (!bytes || (isUtf8(bytes) && !/\p{Cc}/u.test(bytes.toString().trim()))) continue;
      const site = resource.siteOf(['data', key], 'key');
      report({
        site,
        message: `${shownField(['data', key])} of ${resource.title} looks like plain text. It is also valid base64, so it is accepted and decoded to other bytes.`,
        advice: 'Encode the value as base64, or move it to `stringData`.',
        fix: {
          safety: 'review',
          description: 'Moves the value to `stringData`, so that the Secret holds the text as it is written.',
          edits: [{ op: 'move', site, to: ['stringData', key] }],
        },
      });
    }
  },
};
