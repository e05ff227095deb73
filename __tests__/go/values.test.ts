import { expect, test } from 'vitest';
import { decodeBase64 } from '../../src/util/go/base64';
import { inHours, secondsOf } from '../../src/util/go/duration';
import { isBrokenRegexp, plainRegexp } from '../../src/util/go/regexp';

test.each([
  ['0', 0],
  ['1h30m', 5400],
  ['1.5h', 5400],
  ['-500ms', -0.5],
  ['', undefined],
  ['60', undefined],
  ['1d', undefined],
  ['1 h', undefined],
])('the duration "%s" is %s seconds', (text, seconds) => expect(secondsOf(text)).toBe(seconds));

test('days and weeks have an equal in hours, and months have none', () => {
  expect(['2d', '1w', '1M'].map(inHours)).toEqual(['48h', '168h', undefined]);
});

test('base64 is padded, and may hold line breaks but no spaces', () => {
  expect(['YQ==', 'YW\r\nJj', 'YQ', 'YW Jj', 'a-_b'].map((text) => decodeBase64(text)?.toString())).toEqual([
    'a',
    'abc',
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  ['*-prod', true],
  ['(a', true],
  ['a(?!b)', true],
  ['(a)\\1', true],
  ['(?i)^(?P<team>[[:alpha:]]+)$', false],
  ['\\Q(*\\E[(]', false],
])('that Go refuses %s is %s', (pattern, isBroken) => expect(isBrokenRegexp(pattern)).toBe(isBroken));

test('only a pattern that cannot run for long is compiled', () => {
  expect(plainRegexp('^(data|stringData)$').test('data')).toBe(true);
  expect(['(a+)+', 'a*a*b', '(a|a){99}'].map(plainRegexp)).toEqual([undefined, undefined, undefined]);
});
