import { expect, test } from 'vitest';
import { limits } from '../../src/util/limits';
import { checkFiles, findingsFor } from '../support/repository';
import { secretText } from '../support/validation';

test('a file whose kind is encrypted is listed as not checked, without its ciphertext', async () => {
  const sealed = 'ENC[AES256_GCM,data:aGlkZGVu,type:str]';
  const report = await checkFiles({ 'db.yaml': `apiVersion: ${sealed}\nkind: ${sealed}\nsops:\n  mac: ${sealed}\n` });
  expect(report.findings).toEqual([]);
  expect(report.notChecked).toEqual([{ file: 'db.yaml', reason: 'its kind is encrypted too' }]);
});

test('a document with too many entries is refused unparsed, and the next one is still read', async () => {
  const huge = `${secretText()}list: [${'1,'.repeat(limits.documentEntries)}1]\n`;
  const report = await checkFiles({ 'db.yaml': `${huge}---\n${secretText()}` });
  expect(findingsFor(report, 'over-limit')).toHaveLength(1);
  expect(report.summary.resources).toBe(1);
});
