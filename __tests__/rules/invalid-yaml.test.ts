import { expect, test } from 'vitest';
import { checkChange, checkFiles, findingsFor } from '../support/repository';
import { errorsOn, findingsOn, secretText } from '../support/validation';

const found = findingsOn('invalid-yaml');

test('names the line but not the value, and judges the rest of the file', async () => {
  const errors = await errorsOn(`${secretText('stringData:\n  a: *hunter2\n')}---\n${secretText('', 'Bad')}`);
  expect(errors).toMatchObject([{ rule: 'invalid-yaml', line: 6, effect: 'refused' }, { rule: 'invalid-metadata' }]);
  expect(JSON.stringify(errors)).not.toContain('hunter2');
});

test('takes what only kubectl takes', async () => {
  expect(await found(secretText('stringData: {\na: b\n}\n'))).toEqual([]);
});

test('only lists a broken file that names no secret kind', async () => {
  const report = await checkFiles({ 'a.yaml': 'kind: ConfigMap\na: b: c\n' }, { rendered: true });
  expect([report.findings, report.notChecked]).toMatchObject([[], [{ file: 'a.yaml' }]]);
});

test('names the encoding that kubectl cannot read', async () => {
  expect(await found(Buffer.from(secretText(), 'utf16le'))).toMatchObject([
    { message: expect.stringContaining('UTF-16') },
  ]);
  expect(await found(Buffer.from(`\uFEFF${secretText()}`, 'utf16le'))).toEqual([]);
});

test('a broken file that only moves is not new', async () => {
  const broken = secretText('a: b: c\n');
  const report = await checkChange({ 'a.yaml': broken }, { 'a.yaml': null, 'apps/b.yaml': `# note\n${broken}` });
  expect(findingsFor(report, 'invalid-yaml')).toMatchObject([{ status: 'existing' }]);
});

test('a page that only shows a manifest is a warning', async () => {
  const example = secretText().replace(/^/gm, '    ');
  const page = `Steps: first: this\n\n    \`\`\`yaml\n${example}\`\`\`\n`;
  expect(await found(page)).toMatchObject([{ severity: 'warning' }]);
  expect(await found(page, { rendered: true })).toMatchObject([{ severity: 'error' }]);
});
