import { expect, test } from 'vitest';
import { limits } from '../../src/util/limits';
import { checkFiles, findingsFor } from '../support/repository';
import { secretText } from '../support/validation';

test.each([
  ['nesting', `a: ${'['.repeat(1000)}`],
  ['one value', `a: ${'b'.repeat(limits.valueCharacters + 1)}`],
  ['size', '#'.repeat(limits.fileBytes)],
])('past the limit on %s, only a file that names a secret kind fails the run', async (_, body) => {
  const files = { 'a.yaml': secretText(body), 'b.yaml': `kind: ConfigMap\n${body}`, 'c.yaml': secretText('', 'Bad') };
  const report = await checkFiles(files, { rendered: true });
  expect(findingsFor(report, 'over-limit')).toMatchObject([{ file: 'a.yaml', severity: 'error' }]);
  expect(report.notChecked.map(({ file }) => file).sort()).toEqual(['a.yaml', 'b.yaml']);
  expect(findingsFor(report, 'invalid-metadata')).toHaveLength(1);
});
