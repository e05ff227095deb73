import { expect, test } from 'vitest';
import { findingsOn, secretText } from '../support/validation';

const found = findingsOn('duplicate-key');

test('reports the key that wins, as kubectl reads keys', async () => {
  expect(await found(secretText('stringData:\n  yes: a\n  true: b\n'))).toMatchObject([
    { line: 7, severity: 'error', effect: 'wrong' },
  ]);
});

test('is a warning when nothing is lost', async () => {
  expect(await found(secretText('type: Opaque\ntype: Opaque\n'))).toMatchObject([{ severity: 'warning' }]);
});

test('leaves merges and other kinds alone', async () => {
  expect(await found(`${secretText('stringData:\n  <<: {a: b}\n  a: c\n')}---\nkind: ConfigMap\na: b\na: c\n`)).toEqual(
    [],
  );
});
