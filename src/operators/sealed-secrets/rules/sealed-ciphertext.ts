import { decodeBase64 } from '../../../util/go/base64';
import { shownField } from '../../../manifests/field-names';
import { mappingAt } from '../../../manifests/value';
import { isFilledInLater } from '../../../rules/fields';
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
    const bad = Object.entries(mappingAt(resource.value, 'spec', 'encryptedData')).flatMap(([key, value]) => {
      const fault = typeof value === 'string' && faultIn(value);
      return fault ? { path: ['spec', 'encryptedData', key], fault, mayBeFilledIn: isFilledInLater(value) } : [];
    });
    const worst = bad.find(({ mayBeFilledIn }) => !mayBeFilledIn) ?? bad[0];
    if (!worst) return;
    report({
      site: resource.siteOf(worst.path, 'key'),
      message: `${shownField(worst.path)} ${worst.fault}. One bad value fails all of ${resource.title}, so its Secret is not created or updated.`,
      advice: 'Seal the value with `kubeseal`. If this is the secret itself, rotate it: it is in Git.',
      key: 'ciphertext',
      severity: resource.partial || worst.mayBeFilledIn ? 'warning' : 'error',
      related: bad
        .filter((each) => each !== worst)
        .map(({ path, fault }) => ({ site: resource.siteOf(path, 'key'), message: `This ${fault}.` })),
    });
  },
};

function faultIn(text: string): string | undefined {
  const bytes = decodeBase64(text);
  if (!bytes) return 'is not base64, so it is plain text or damaged';
  const rsaBlock = bytes.length < lengthBytes ? 0 : bytes.readUInt16BE(0);
  const isWhole = rsaBlock >= smallestRsaBlock && bytes.length >= lengthBytes + rsaBlock + tagBytes;
  return isWhole ? undefined : 'is not sealed, or is cut short';
}
