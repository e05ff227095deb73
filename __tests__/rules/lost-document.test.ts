import { expect, test } from 'vitest';
import { errorsOn, secretText } from '../support/validation';

const configMap = secretText().replace('Secret', 'ConfigMap');

test.each([
  ['a missing separator', secretText() + configMap, 5],
  ['text after `...`', `${configMap}...\n${secretText()}`, 6],
  ['text left of the first key', `${secretText().replace(/^./gm, '  $&')}stringData: {a: b}\n`, 5],
])('%s is one finding', async (_, text, line) => {
  expect(await errorsOn(text)).toMatchObject([{ rule: 'lost-document', effect: 'wrong', line }]);
});

test('`...` before a separator or a comment loses nothing', async () => {
  expect(await errorsOn(`${secretText()}...\n# note\n---\n${configMap}...\n`)).toEqual([]);
});
