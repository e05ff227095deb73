import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { textOf } from '../support/fixing';
import { manifest } from '../support/manifests';
import { cli, directoryWith, write } from '../support/repository';

const fix = ['fix', '--to', 'sops-secrets-operator=0.21.1', '--decrypt', '--write'];
const data = { password: 'hunter2', token: 'abcd', pem: 'one\ntwo\n' };
const sopsSecret = (version, list, field, name = 'db') =>
  manifest(`isindir.github.com/${version}`, 'SopsSecret', { name, spec: { [list]: [{ name, [field]: data }] } });
const converted = (name) => sopsSecret('v1alpha3', 'secretTemplates', 'stringData', name);

function newKey() {
  const identity = execFileSync('age-keygen', { encoding: 'utf8', stdio: 'pipe' });
  return { identity, recipient: /age1\w+/.exec(identity)[0] };
}

/** A file encrypted for two people, of whom we are one. */
function encrypted(content, rule, file = 'apps/db.yaml') {
  const [mine, theirs] = [newKey(), newKey()];
  const creation_rules = [
    { path_regex: '^other/', ...rule, age: mine.recipient },
    { path_regex: '^apps/', ...rule, age: `${mine.recipient},${theirs.recipient}` },
  ];
  const cwd = directoryWith({ [file]: content, '.sops.yaml': { creation_rules } });
  const as = ({ identity }) => ({ env: { ...process.env, SOPS_AGE_KEY: identity } });
  const sops = (key, ...args) =>
    execFileSync('sops', [...args, file], { cwd, encoding: 'utf8', stdio: 'pipe', ...as(key) });
  sops(mine, '--encrypt', '--in-place');
  return {
    cwd,
    text: (path = file) => readFileSync(join(cwd, path), 'utf8'),
    run: (args = fix, key = mine) => cli(cwd, args, as(key)),
    decryptedByThem: () => loadAll(sops(theirs, '--decrypt')),
  };
}

test.each([
  ['v1alpha2', 'secretTemplates', 'encrypted_suffix', 'Templates', 'Templates'],
  ['v1alpha2', 'secretTemplates', 'encrypted_regex', '^(data|stringData)$', '^(data|stringData)$'],
  // Under these two, `sops edit` alone exits 0 and leaves the values in the clear.
  ['v1alpha1', 'secret_templates', 'encrypted_suffix', '_templates', 'Templates'],
  ['v1alpha2', 'secretTemplates', 'encrypted_regex', '^data$', '^(data|stringData)$'],
  ['v1alpha1', 'secret_templates', 'encrypted_regex', '^secret_.*', '^secret_.*|^(secretTemplates)$'],
])('%s with %s under %s %s', (version, list, field, before, after) => {
  const { run, text, decryptedByThem } = encrypted(sopsSecret(version, list, 'data'), { [field]: before });
  const { status, stdout, stderr } = run();
  expect(status, stderr).toBe(0);
  expect(text() + stdout + stderr).not.toMatch(/hunter2|abcd/);
  expect(decryptedByThem()).toEqual([converted()]);
  expect(loadAll(text())[0].sops[field]).toBe(after);
  expect(loadAll(text('.sops.yaml'))[0].creation_rules.map((rule) => rule[field])).toEqual([before, after]);
  const once = text();
  expect([run().status, text()]).toEqual([0, once]);
});

const old = (name) => sopsSecret('v1alpha2', 'secretTemplates', 'data', name);
const rule = { encrypted_regex: '^data$' };

test('a file of several documents, with CRLF', () => {
  const { cwd, run, text, decryptedByThem } = encrypted(`# kept\n${textOf([old('a'), converted('b'), old('c')])}`, {
    encrypted_suffix: 'Templates',
  });
  write(cwd, { 'apps/db.yaml': text().replaceAll('\n', '\r\n') });
  expect(run().status).toBe(0);
  expect(decryptedByThem()).toEqual(['a', 'b', 'c'].map(converted));
  expect(text()).toMatch(/^# kept\r\n/);
  expect(text()).not.toMatch(/[^\r]\n/);
});

test('a JSON file', () => {
  const { run, decryptedByThem } = encrypted(JSON.stringify(old()), rule, 'apps/db.json');
  expect(run().status).toBe(0);
  expect(decryptedByThem()).toEqual([converted()]);
});

test('without --write nothing changes, and no part of the conversion is printed', () => {
  const { run, text } = encrypted(old(), rule);
  const before = text();
  expect(run(fix.slice(0, -1))).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('--write') });
  expect(text()).toBe(before);
});

test('without a key nothing changes', () => {
  const { run, text } = encrypted(old(), rule);
  const before = [text(), text('.sops.yaml')];
  expect(run(fix, newKey())).toMatchObject({ status: 1, stderr: expect.stringContaining('no key') });
  expect([text(), text('.sops.yaml')]).toEqual(before);
});

test('without sops the run stops and says so', () => {
  const { cwd } = encrypted(old(), rule);
  expect(cli(cwd, fix, { env: { PATH: cwd } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs `sops`'),
  });
});
