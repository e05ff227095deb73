import { decodeBase64 } from '../../../go/base64';
import { shownField } from '../../../manifests/field-names';
import { mappingAt } from '../../../manifests/value';
import type { Rule } from '../../../rules/rule';

const lengthBytes = 2;
const tagBytes = 16;
/** OAEP with SHA-256 needs this much room for the 32-byte session key. */
const smallestRsaBlock = 98;

export const sealedCiphertext: Rule = {
  id: 'sealed-ciphertext',
  summary: 'A value in encryptedData is not something that kubeseal writes',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    for (const [key, value] of Object.entries(mappingAt(resource.value, 'spec', 'encryptedData'))) {
      const fault = typeof value === 'string' && faultIn(value);
      if (!fault) continue;
      const path = ['spec', 'encryptedData', key];
      report({
        site: resource.siteOf(path, 'key'),
        message: `${shownField(path)} ${fault}. One bad value fails all of ${resource.title}, so its Secret is not created or updated.`,
        advice: 'Seal the value with `kubeseal`. If this is the secret itself, rotate it: it is in Git.',
        severity: resource.partial ? 'warning' : 'error',
      });
    }
  },
};

function faultIn(text: string): string | undefined {
  const bytes = decodeBase64(text);
  if (!bytes) return 'is not base64, so it is plain text or damaged';
  const rsaBlock = bytes.length < lengthBytes ? 0 : bytes.readUInt16BE(0);
  const isWhole = rsaBlock >= smallestRsaBlock && bytes.length >= lengthBytes + rsaBlock + tagBytes;
  return isWhole ? undefined : 'is not sealed, or is cut short';
}
