import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFieldName, isKeyName, isPlainName, shownField, shownKey } from '../../src/manifests/field-names';

test.each([
  // As a name, as the key of a Secret, as any field.
  ['password', true, true, true],
  ['tls.crt', true, true, true],
  ['.dockerconfigjson', true, true, true],
  ['SONARR__API_KEY', true, true, true],
  ['qbittorrentApiKey', true, true, true],
  ['app.kubernetes.io/name', true, true, true],
  ['TOKEN_HS256_BASE64', true, true, true],
  ['x509CertURL', true, true, true],
  ['server12', true, true, true],
  ['repositories', true, true, true],
  ['$patch', true, true, true],
  ['n8n', true, true, true],
  ['pasword', true, true, true],
  ['pasphrse', true, true, true],
  ['certifcatee', true, true, true],
  ['homebox', true, true, true],
  ['jellyfin', true, true, false],
  ['qbittorrent', true, true, false],
  ['qbittorrents', true, false, false],
  ['db-jellyfin', true, true, false],
  ['correct-horse-battery', true, false, false],
  ['hunter2', true, false, false],
  ['Summer2024', false, false, false],
  ['password123', false, false, false],
  ['key1key2', false, false, false],
  ['123456', false, false, false],
  ['token-xKqP', false, false, false],
  ['token-xkqpvMwtrb', false, false, false],
  [`token-${'q'.repeat(33)}`, false, false, false],
  ['token'.repeat(8), false, false, false],
  ['password:opensesame', false, false, false],
  ['password=a', false, false, false],
  ['', false, false, false],
])('%s', (name, ...verdicts) => {
  expect([isPlainName(name), isKeyName(name), isFieldName(name)]).toEqual(verdicts);
});

test('a message leaves out only the step that could be a value', () => {
  expect([shownField(['data', 0, 'jellyfin', 'key']), shownKey('jellyfin'), shownKey('hunter2')]).toEqual([
    '`data[0].….key`',
    '`jellyfin`',
    '`…`',
  ]);
});

test('every field in the catalog can be named', () => {
  const fields = readdirSync('src/operators', { recursive: true })
    .filter((path) => /catalog.*\.json$/.test(path))
    .flatMap((path) => Object.values(JSON.parse(readFileSync(`src/operators/${path}`, 'utf8')).fields ?? {}))
    .flatMap((paths) => Object.keys(paths).flatMap((path) => path.match(/\w[\w-]*/g) ?? []));
  expect(fields).toContain('refreshInterval');
  expect([...new Set(fields)].filter((name) => !isFieldName(name))).toEqual([]);
});

const letters = 'abcdefghijklmnopqrstuvwxyz';

test.each([
  ['letters and digits', `${letters}${letters.toUpperCase()}0123456789`],
  ['lower case', `${letters}0123456789`],
  ['hexadecimal', '0123456789abcdef'],
])('of 2,000 random passwords of 12 %s, at most 2 pass for a key', (_, alphabet) => {
  const password = fc.string({ unit: fc.constantFrom(...alphabet.split('')), minLength: 12, maxLength: 12 });
  expect(fc.sample(fc.noBias(password), { seed: 1, numRuns: 2000 }).filter(isKeyName).length).toBeLessThanOrEqual(2);
});
