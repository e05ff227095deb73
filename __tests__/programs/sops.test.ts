import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secret } from '../support/manifests';
import { checkChange, checkFiles, directoryWith, findingsFor, write } from '../support/repository';

function newKey() {
  const identity = execFileSync('age-keygen', { encoding: 'utf8', stdio: 'pipe' });
  return { identity, recipient: /age1\w+/.exec(identity)[0] };
}

const [mine, theirs] = [newKey(), newKey()];
const env = { ...process.env, SOPS_AGE_KEY: mine.identity };
const sops = (cwd, ...args) => spawnSync('sops', args, { cwd, env, encoding: 'utf8' });
const rule = { encrypted_regex: '^(data|stringData)$', age: mine.recipient };

function encrypted(content, path = 'db.yaml', creationRule = rule) {
  const cwd = directoryWith({ [path]: content, '.sops.yaml': { creation_rules: [creationRule] } });
  expect(sops(cwd, 'encrypt', '--in-place', path).status).toBe(0);
  return { cwd, text: readFileSync(join(cwd, path), 'utf8') };
}

const db = secret({ metadata: { labels: { team: 'shop' } }, stringData: { user: 'shop', password: 'a' } });
const line = (key) => new RegExp(`^ +${key}: .*\n`, 'm');
const lineOf = (text, key) => line(key).exec(text)[0];

test.each([
  ['no edit', (text) => text],
  ['a comment', (text) => `# The database.\n${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['quotes', (text) => text.replace('team: shop', 'team: "shop"')],
  ['a plain key renamed', (text) => text.replace('team:', 'owner:')],
  ['an empty value added', (text) => text.replace('stringData:\n', 'stringData:\n    note: ""\n')],
  ['a label changed', (text) => text.replace('team: shop', 'team: cart')],
  ['an encrypted key renamed', (text) => text.replace('password:', 'PASSWORD:')],
  ['stringData renamed', (text) => text.replace('stringData:\n', 'data:\n')],
  ['a value removed', (text) => text.replace(line('user'), '')],
  ['the last value removed', (text) => text.replace(line('password'), '')],
  ['values reordered', (text) => text.replace(line('user'), '').replace(/^sops:/m, `${lineOf(text, 'user')}sops:`)],
  ['a plain value added', (text) => text.replace('stringData:\n', 'stringData:\n    host: db\n')],
  ['the time changed', (text) => text.replace(/lastmodified: "\d{4}/, 'lastmodified: "2001')],
  ['a value from another file', (text, other) => text.replace(line('user'), lineOf(other, 'user'))],
])('we report %s exactly when sops refuses it', async (_, edit) => {
  const [{ cwd, text }, other] = [encrypted(db), encrypted({ ...db, metadata: { name: 'other' } })];
  const edited = { 'db.yaml': edit(text, other.text) };
  write(cwd, edited);
  const { findings } = await checkChange({ 'db.yaml': text, 'other.yaml': other.text }, edited);
  const ours = findings.filter((each) => each.rule.startsWith('sops-'));
  expect({ refused: ours.length > 0, evenWithoutMac: ours.some(({ severity }) => severity === 'error') }).toEqual({
    refused: sops(cwd, 'decrypt', 'db.yaml').status !== 0,
    evenWithoutMac: sops(cwd, 'decrypt', '--ignore-mac', 'db.yaml').status !== 0,
  });
});

test.each([
  ['db.env', 'user=shop\npassword=a\n', { age: mine.recipient }],
  ['db.json', JSON.stringify(db), rule],
  ['db.yaml', [db, secret({ name: 'second', stringData: { token: 'b' } })], rule],
])('%s passes after an edit through sops, and fails after one as text', async (path, content, creationRule) => {
  const { cwd, text } = encrypted(content, path, creationRule);
  const generator = { 'kustomization.yaml': { secretGenerator: [{ name: 'env', files: [path] }] } };
  const found = async (edited) =>
    (await checkChange({ ...generator, [path]: text }, { [path]: edited })).findings
      .filter((each) => each.rule.startsWith('sops-') && each.severity !== 'notice')
      .map((each) => each.rule);
  expect(sops(cwd, 'set', path, path === 'db.env' ? '["user"]' : '["stringData"]["user"]', '"cart"').status).toBe(0);
  expect(await found(readFileSync(join(cwd, path), 'utf8'))).toEqual([]);

  write(cwd, { [path]: text.replace('password', 'pass') });
  expect(sops(cwd, 'decrypt', '--ignore-mac', path).status).not.toBe(0);
  expect(await found(text.replace('password', 'pass'))).toEqual(['sops-text-edit']);
});

test.each([
  [[rule]],
  [[{ age: theirs.recipient }]],
  [[{ age: `${mine.recipient},\n${theirs.recipient}` }]],
  [[{ key_groups: [{ age: [mine.recipient] }] }]],
  [[{ path_regex: '^db', age: theirs.recipient }, rule]],
  [[{ path_regex: 'shop/.*\\.ya?ml$', age: theirs.recipient }, rule]],
])('we report the recipients exactly when sops updatekeys changes them (%#)', async (creation_rules) => {
  const { cwd, text } = encrypted(db, 'shop/db.yaml');
  const files = { 'shop/db.yaml': text, '.sops.yaml': { creation_rules } };
  write(cwd, files);
  expect(sops(cwd, 'updatekeys', '--yes', 'shop/db.yaml').status).toBe(0);
  const isChanged = readFileSync(join(cwd, 'shop/db.yaml'), 'utf8') !== text;
  expect(findingsFor(await checkFiles(files), 'sops-recipients').length > 0).toBe(isChanged);
});
