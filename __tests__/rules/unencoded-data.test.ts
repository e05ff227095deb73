import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { secret } from '../support/manifests';
import { findingsOfRule } from '../support/secrets';

const found = findingsOfRule('unencoded-data');

test.each(['test', 'postgres', 'Password1234', '0123456789abcdef0123456789abcdef'])('warns of %s', async (value) => {
  expect(await found({ 'db.yaml': secret({ data: { value } }) })).toMatchObject([
    { severity: 'warning', fix: 'review' },
  ]);
});

test('passes over encoded text and random bytes', async () => {
  const random = Array.from({ length: 500 }, (_, seed) =>
    createHash('sha256').update(`${seed}`).digest().subarray(0, 24),
  );
  const values = [...random, ...['abc', 'shop', 'secret', 'rty'].map((text) => Buffer.from(text))];
  const data = Object.fromEntries(values.map((bytes, index) => [`key-${index}`, bytes.toString('base64')]));
  expect(await found({ 'db.yaml': secret({ data }) })).toEqual([]);
});
